#pragma once

#include <opencv2/core.hpp>

namespace ads {

// How two aligned pictures differ at each pixel, in grey levels of the channel that differs most.
struct PixelDifference {
  cv::Mat1b plain;
  cv::Mat1b excess;  // What a pixel's misalignment, or a slight error of the light, cannot explain.
  cv::Mat1b contrast;  // Nearby, in the plainer picture, so that a flaw does not excuse itself.
};

// The rim of a picture in which the result feels that the picture ends.
constexpr int kDifferenceReach = 6;

PixelDifference pixel_difference(const cv::Mat3b& source, const cv::Mat3b& target);

// The excess that makes a finding, in grey levels: `least`, plus `noise` times the plain difference
// that is usual at that contrast, plus `share` of the contrast, and at most `most`.
struct Tolerance {
  double least = 6;
  double noise = 2;
  double share = 0.1;
  double most = 255;
};

// The excess over its tolerance. What is usual is learnt `where` is not 0.
cv::Mat1f strength_of(const PixelDifference& difference, const cv::Mat1b& where,
                      const Tolerance& tolerance);

// Of three, at each pixel.
cv::Mat greatest_channel(const cv::Mat& pixels);
cv::Mat1b greatest_difference(const cv::Mat3b& a, const cv::Mat3b& b);

// The value that `share` of the pixels `where` do not exceed; 0 for no pixels.
double quantile(const cv::Mat1f& values, const cv::Mat1b& where, double share);

// `values` at a smaller size, each pixel the greatest of those that it covers.
cv::Mat1f shrunk_by_maximum(const cv::Mat1f& values, cv::Size size);

}  // namespace ads
