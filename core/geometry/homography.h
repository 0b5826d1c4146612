#pragma once

#include "core/geometry/affine_fit.h"
#include "core/geometry/warp.h"

namespace ads {

// How a flat thing maps between two views. Its denominator is positive where it was fitted.
struct Homography {
  cv::Matx33d matrix = cv::Matx33d::eye();

  static Homography of(const Affine& affine);
  Point operator()(Point p) const {
    const cv::Matx33d& m = matrix;
    return Point(m(0, 0) * p.x + m(0, 1) * p.y + m(0, 2), m(1, 0) * p.x + m(1, 1) * p.y + m(1, 2)) *
           (1 / (m(2, 0) * p.x + m(2, 1) * p.y + m(2, 2)));
  }
  Homography inverse() const { return {matrix.inv()}; }
  // The affine that agrees with it at `p`, in place and in slope.
  Affine tangent_at(Point p) const;
  // A spline that follows it closely within `box`, short of its horizon.
  Warp as_warp(const cv::Rect2d& box, const Affine& pose) const;
};

// The source_from_target with the least squared error in the source. None if the matches leave it
// open, or its horizon passes among them.
std::optional<Homography> fit_homography(const std::vector<Match>& matches);

}  // namespace ads
