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
  // For each cell, the most that a length changes within it, as a share. Below 1, adding the field
  // to the identity or taking it away makes no fold.
  cv::Mat1d strains() const;

  struct Cell {
    cv::Point corner;
    Point within;  // From 0 to 1.

    // Each node of the cell, with its share in the shift there.
    std::array<std::pair<cv::Point, double>, 4> shares() const;
  };
  Cell cell_at(Point p) const;

 private:
  friend class FieldFitter;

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

// It costs precision·e², with e what the sum of each factor·shift(at) misses `goal` by, beyond
// `slack`. Only one sum of a fit may have slack.
struct SumConstraint {
  std::vector<Point> at;
  std::vector<Point> factors;
  double goal = 0;
  double precision = 1;
  double slack = 0;
};

struct Stiffness {
  double bending = 1;     // Times the integral of the squared second derivatives: a thin plate.
  double stretching = 0;  // Times that of the first: a membrane.
  // Beyond the first strain a cell hardens, by the square of the excess times `hardening`. The
  // second is never exceeded.
  double easy_strain = 0.35;
  double hardening = 10;
  double most_strain = 0.75;
};

// Fits one field again and again. A cell that has hardened stays so, which stops it from swinging.
class FieldFitter {
 public:
  explicit FieldFitter(LatticeField start);

  const LatticeField& field() const { return field_; }
  // The gradient `at_rest` costs no stretching.
  void fit(const std::vector<Constraint>& constraints, const Stiffness& stiffness,
           const cv::Matx22d& at_rest = {}, const std::vector<SumConstraint>& sums = {});

 private:
  void solve(const std::vector<Constraint>& constraints, const Stiffness& stiffness,
             const cv::Matx22d& at_rest, const std::vector<SumConstraint>& sums);

  LatticeField field_;
  cv::Mat1d hardness_;  // Each cell's own stretching stiffness.
};

}  // namespace ads
