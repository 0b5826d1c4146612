#pragma once

#include <array>

#include <opencv2/core.hpp>

#include "core/geometry/affine.h"

namespace ads {

// A picture as the search looks at it.
cv::Mat1f search_picture(const cv::Mat3b& picture, double size);

// What one landmark's surroundings look like, in pictures that have all been given one shape.
class LandmarkPatches {
 public:
  explicit LandmarkPatches(double size) : size_(size) {}

  void add(const cv::Mat1f& picture, Point place);

  struct Found {
    Point place;
    double confidence = 0;
  };
  // The likeliest place within reach of `expected`. At least one picture has been added.
  Found find(const cv::Mat1f& picture, Point expected) const;

 private:
  double size_;
  std::array<cv::Mat1f, 2> patches_;  // By radius: the sum of all, each at one contrast.
};

}  // namespace ads
