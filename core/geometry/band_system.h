#pragma once

#include <optional>

#include "core/geometry/lattice_field.h"

namespace ads {

// From a node of a lattice to its neighbours.
inline const cv::Point kAcross(1, 0);
inline const cv::Point kDown(0, 1);

// The normal equations of a lattice. The unknowns are each node's x and y in turn, along the
// lattice's shorter side first, which keeps the band narrow. A cost may span three nodes in a line,
// or one cell.
class BandSystem {
 public:
  using Term = std::pair<cv::Point, double>;  // A node and its factor.
  using Slope = std::pair<cv::Point, Point>;  // A node, and a factor for each of its x and y.

  explicit BandSystem(cv::Size nodes);

  // Adds the cost of Σ factor·shift(node) missing `goal`.
  template <typename Terms = std::initializer_list<Term>>
  void add(const Terms& terms, const cv::Matx22d& precision, Point goal = {}) {
    const Point pull = precision * goal;
    for (const auto& [node, factor] : terms) {
      add_right(node, factor * pull);
      for (const auto& [partner, partners_factor] : terms)
        add_block(node, partner, factor * partners_factor * precision);
    }
  }
  // Likewise for a number, the sum of each slope's dot product with its node's shift.
  void add_linear(const std::array<Slope, 4>& slopes, double precision, double goal);
  void add(const LatticeField& field, const std::vector<Constraint>& constraints, double weight);
  // Holds every node at `shifts`, which settles the directions that nothing else does.
  void damp(const cv::Mat2d& shifts, double precision);

  // The shifts of least cost; none if the system is singular. It uses the system up.
  std::optional<cv::Mat2d> solved();

 private:
  void add_right(cv::Point node, Point value) {
    right_(node.dot(stride_)) += value.x;
    right_(node.dot(stride_) + 1) += value.y;
  }

  void add_block(cv::Point node, cv::Point partner, const cv::Matx22d& block) {
    const int row = node.dot(stride_);
    const int column = partner.dot(stride_);
    if (column > row) return;
    lower_(column, row - column) += block(0, 0);
    lower_(column, row - column + 1) += block(1, 0);
    lower_(column + 1, row - column) += block(1, 1);
    if (column < row) lower_(column + 1, row - column - 1) += block(0, 1);
  }

  cv::Size nodes_;
  cv::Point stride_;
  int bands_;
  cv::Mat1d lower_;  // Row j holds column j of the matrix, from its diagonal down.
  cv::Mat1d right_;
};

}  // namespace ads
