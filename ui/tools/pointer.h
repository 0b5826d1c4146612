#pragma once

#include "core/base/side.h"
#include "core/geometry/affine.h"

namespace ads {

struct Pointer {
  Side side;
  Point at;                // In that image's pixels.
  double pixels_per_unit;  // Image pixels for each unit of the screen.

  // Whether a mark there is near enough to be grabbed.
  bool reaches(Point mark) const {
    constexpr double kGrabRadius = 9;
    return cv::norm(mark - at) <= kGrabRadius * pixels_per_unit;
  }
};

}  // namespace ads
