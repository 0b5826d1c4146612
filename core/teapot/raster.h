#pragma once

#include <vector>

#include <opencv2/core.hpp>

namespace ads {

// The nearest triangle at each pixel.
struct Raster {
  cv::Mat1i triangle;  // -1 where there is none.
  cv::Mat1f nearness;
};

// A vertex is x and y in pixels, then its nearness to the viewer. There is no perspective.
Raster rasterise(const std::vector<cv::Vec3f>& vertices, const std::vector<cv::Vec3i>& triangles,
                 cv::Size size);

// The shares of the three corners at pixel (x, y). The triangle has an area.
cv::Vec3f corner_shares(const std::vector<cv::Vec3f>& vertices, const cv::Vec3i& triangle, int x,
                        int y);

}  // namespace ads
