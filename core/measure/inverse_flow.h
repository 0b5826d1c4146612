#pragma once

#include "core/geometry/warp.h"

namespace ads {

// For each pixel q of the source, the point of the target that samples it, less q. The warp is
// inverted every few pixels, and the rest is interpolated.
class InverseFlow {
 public:
  InverseFlow(const Warp& source_from_target, cv::Size source);

  // NaN where a fold leaves no such point.
  cv::Mat2f rows(cv::Range range) const;

 private:
  int width_;
  int step_;
  cv::Mat2f coarse_;
};

}  // namespace ads
