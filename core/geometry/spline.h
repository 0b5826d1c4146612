#pragma once

#include <vector>

#include "core/geometry/affine.h"

namespace ads {

// The thin-plate splines (kernel r² ln r²) on one set of knots. Each is linear in the places to
// which it moves the knots. The knots are distinct and not all on one line.
class SplineBasis {
 public:
  // In r, vertical distances are multiplied by `aspect`.
  explicit SplineBasis(std::vector<Point> knots, double aspect = 1);

  const std::vector<Point>& knots() const { return knots_; }

  // A row per point: spline(points[i]) = Σₖ row(i, k) · moved[k].
  cv::Mat1d weights_at(const std::vector<Point>& points) const;

 private:
  friend class Spline;

  std::vector<Point> knots_;
  Affine unit_from_pixel_;  // Keeps the equations well conditioned at any image size.
  std::vector<Point> unit_knots_;
  cv::Mat1d coefficients_from_moved_;
};

// The least-bent map that takes each knot to its moved place. Without knots, the identity.
class Spline {
 public:
  Spline() = default;
  Spline(const SplineBasis& basis, std::vector<Point> moved);

  Point operator()(Point p) const;
  cv::Matx22d jacobian(Point p) const;

  // The spline that moves every point this share of the way.
  Spline partly(double share) const;

  const std::vector<Point>& knots() const { return knots_; }
  const std::vector<Point>& moved() const { return moved_; }
  double aspect() const { return unit_from_pixel_.linear(1, 1) / unit_from_pixel_.linear(0, 0); }

  // An affine map after a spline is a spline on the same knots. `spline` must have knots.
  friend Spline operator*(const Affine& after, Spline spline);

 private:
  std::vector<Point> knots_;
  std::vector<Point> moved_;
  Affine unit_from_pixel_;
  std::vector<Point> unit_knots_;
  std::vector<Point> kernel_weights_;
  Affine flat_from_unit_;
};

// `counts` points across and down, row by row, from corner to corner of `box`.
std::vector<Point> lattice(const cv::Rect2d& box, cv::Size counts);

}  // namespace ads
