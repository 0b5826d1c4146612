#pragma once

#include <optional>

#include "core/geometry/spline.h"

namespace ads {

// A warp samples backwards: source_from_target(p) = affine(spline(p)), in pixels. The spline
// stays within the target's frame.
struct Warp {
  Affine affine;
  Spline spline = {};

  Point operator()(Point in_target) const { return affine(spline(in_target)); }
  cv::Matx22d jacobian(Point in_target) const { return affine.linear * spline.jacobian(in_target); }

  // The point of the target that samples `in_source`; none where a fold hides it. A `guess` near
  // it saves time.
  std::optional<Point> point_in_target(Point in_source, std::optional<Point> guess = {}) const;

  // The way back. It is exact at the knots, and close between them.
  Warp inverse() const;
  // The same map, with `new_affine` as its affine part and the rest in its spline.
  Warp with_affine(const Affine& new_affine) const;
};

// For each pixel of a grid laid over the target, the point of the source that it samples. The
// spline is smooth, so it is evaluated every few pixels and interpolated; `least_step` trades
// a little exactness for speed.
cv::Mat2f source_points(const Warp& source_from_target, const Affine& target_from_grid,
                        cv::Size grid, int least_step = 2);

// `points`, each through `transform`.
cv::Mat2f transformed_points(const Affine& transform, const cv::Mat2f& points);

// The smallest local area factor at `points`, relative to the affine's. At or below 0, it folds.
double least_area_ratio(const Warp& warp, const std::vector<Point>& points);

}  // namespace ads
