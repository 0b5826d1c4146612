#pragma once

#include <vector>

#include "core/geometry/affine.h"

// A region is 255 within and 0 elsewhere. Lengths are in its pixels.
namespace ads {

// The distance from each pixel to the nearest one outside.
cv::Mat1f depth_within(const cv::Mat1b& region);

cv::Mat1b dilated(const cv::Mat1b& region, double radius);
cv::Mat1b dilated_by_square(const cv::Mat1b& region, double reach);  // By a pixel at least.
cv::Mat1b eroded(const cv::Mat1b& region, double radius);

// What a disc of that radius can reach within the region.
cv::Mat1b opening(const cv::Mat1b& region, double radius);

// The connected components that have at least that many pixels, the largest first.
std::vector<cv::Mat1b> components_of(const cv::Mat1b& region, double least_area);

Point region_centroid(const cv::Mat1b& region);
// The root mean square of its pixels' distances from that. It is not empty.
double region_radius(const cv::Mat1b& region);

// The share of `whole` that `region` covers; 0 for no pixels.
double covered_share(const cv::Mat1b& region, const cv::Mat1b& whole);

}  // namespace ads
