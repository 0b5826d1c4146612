#pragma once

#include <vector>

#include "core/image/mask.h"

namespace ads {

// They match only where two images show the very same surface, but then exactly, at any angle and
// scale.
struct SiftFeatures {
  std::vector<Point> points;
  cv::Mat1f descriptors;  // A row of unit length for each point.
  double pixel = 1;       // The size of a pixel of the reduced image in which they were found.

  size_t bytes() const { return descriptors.total() * sizeof(float); }
  SiftFeatures within(const Mask& mask) const;
};

struct SiftOptions {
  double pixels = 45'000;   // The image is reduced to about this many.
  int count = 500;          // The strongest are kept.
  double contrast = 0.015;  // Below OpenCV's 0.04, since many objects have only faint texture.
};

SiftFeatures find_sift(const cv::Mat3b& rgb, const SiftOptions& options);

}  // namespace ads
