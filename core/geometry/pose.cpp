#include "core/geometry/pose.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ads {

Affine frame_from_pixels(cv::Size image, Convention convention) {
  const Affine centred = translation(-centre_of(image));
  if (convention == Convention::paper) return stretching({3, 3}, image) * centred;
  const double unit = std::max(image.width, image.height);
  return scaling(1 / unit, 1 / unit) * centred;
}

Pose measure_pose(const Affine& source_from_target, cv::Size source, cv::Size target,
                  Point centroid_in_source, Convention convention) {
  // Measures describe source → target, the inverse of the warp.
  const Affine source_frame = frame_from_pixels(source, convention);
  const Affine forward =
      frame_from_pixels(target, convention) * source_from_target.inverse() * source_frame.inverse();

  Pose pose;
  pose.mirrored = forward.determinant() < 0;
  const cv::Matx22d r = pose.mirrored ? forward.linear * scaling(-1, 1).linear : forward.linear;
  pose.s = cv::determinant(r);
  pose.sx = std::hypot(r(0, 0), r(1, 0));
  pose.sy = pose.s / pose.sx;
  pose.shear = (r(0, 0) * r(0, 1) + r(1, 0) * r(1, 1)) / pose.s;
  pose.theta = std::atan2(r(1, 0), r(0, 0)) * 180 / std::numbers::pi;

  const Point anchor =
      convention == Convention::object ? source_frame(centroid_in_source) : Point();
  const Point shift = forward(anchor) - anchor;
  pose.tx = shift.x;
  pose.ty = shift.y;
  pose.t = cv::norm(shift);
  return pose;
}

}  // namespace ads
