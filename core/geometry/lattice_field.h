#pragma once

#include <array>
#include <vector>

#include "core/geometry/affine.h"

namespace ads {

// A field of shifts, bilinear between the nodes of a square lattice and constant beyond its edge.
class LatticeField {
 public:
  // All zero. The nodes lie at whole multiples of `spacing`, and cover `box`.
  LatticeField(const cv::Rect2d& box, double spacing);

  LatticeField with_shifts(cv::Mat2d shifts) const;  // On the same nodes.

  Point operator()(Point p) const;

  double spacing() const { return spacing_; }
  Point node(cv::Point index) const { return Point(first_ + index) * spacing_; }
  const cv::Mat2d& shifts() const { return shifts_; }  // At the nodes.

  struct Cell {
    cv::Point corner;
    Point within;  // From 0 to 1.

    // Each node of the cell, with its share in the shift there.
    std::array<std::pair<cv::Point, double>, 4> shares() const;
  };
  Cell cell_at(Point p) const;

 private:
  double spacing_;
  cv::Point first_;
  cv::Mat2d shifts_;
};

// It costs eᵀ·precision·e, with e the field's error at that point. A point on an edge is sure in
// one direction only.
struct Constraint {
  Point at;
  Point shift;
  cv::Matx22d precision;
};

}  // namespace ads
