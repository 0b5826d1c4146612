#include "core/geometry/spline_fit.h"

#include <algorithm>
#include <cmath>

namespace ads {
namespace {

constexpr double kKnots = 36;
constexpr double kLeastAreaRatio = 0.15;
// Holds the knots at the rough pose in directions that no constraint decides.
constexpr double kAnchoring = 1e-6;

std::vector<Point> knots_over(const cv::Rect2d& object_in_source,
                              const Affine& target_from_source) {
  const double across =
      std::clamp(std::sqrt(kKnots * object_in_source.width / object_in_source.height), 4.0, 9.0);
  std::vector<Point> knots = lattice(object_in_source, {cvRound(across), cvRound(kKnots / across)});
  for (Point& knot : knots) knot = target_from_source(knot);
  return knots;
}

// The unknowns are the knots' shifts in the source: all the x, then all the y.
struct NormalEquations {
  cv::Mat1d left;
  cv::Mat1d right;
};

NormalEquations normal_equations(const std::vector<Constraint>& constraints,
                                 const cv::Mat1d& weights, const Affine& source_from_target) {
  const int n = weights.cols;
  // Weighted by the precisions' xx, xy and yy, and then the pulls, so that one product sums them
  // all.
  cv::Mat1d weighted(weights.rows, 3 * n + 2);
  for (int i = 0; i < weights.rows; ++i) {
    const auto& [in_target, in_source, precision] = constraints[i];
    double* row = weighted[i];
    for (int k = 0; k < n; ++k) {
      row[k] = precision(0, 0) * weights(i, k);
      row[n + k] = precision(0, 1) * weights(i, k);
      row[2 * n + k] = precision(1, 1) * weights(i, k);
    }
    const Point pull = precision * (in_source - source_from_target(in_target));
    weighted(i, 3 * n) = pull.x;
    weighted(i, 3 * n + 1) = pull.y;
  }
  const cv::Mat1d sums(weights.t() * weighted);
  NormalEquations equations;
  cv::vconcat(sums.colRange(0, 2 * n), sums.colRange(n, 3 * n), equations.left);
  cv::vconcat(sums.col(3 * n), sums.col(3 * n + 1), equations.right);
  return equations;
}

}  // namespace

std::vector<Constraint> robust_constraints(const std::vector<Match>& matches, const Warp& warp,
                                           double tolerance) {
  double total = 0;
  for (const Match& match : matches) total += match.weight;
  std::vector<Constraint> constraints;
  if (total <= 0) return constraints;
  for (const Match& match : matches) {
    const Point miss = (warp(match.in_target) - match.in_source) / tolerance;
    const double weight = match.weight / total / (1 + miss.dot(miss));
    constraints.push_back({match.in_target, match.in_source, weight * cv::Matx22d::eye()});
  }
  return constraints;
}

WarpFitter::WarpFitter(const cv::Rect2d& object_in_source, const Affine& source_from_target)
    : source_from_target_(source_from_target),
      basis_(knots_over(object_in_source, source_from_target.inverse())) {}

Warp WarpFitter::fit(const std::vector<Constraint>& constraints, double stiffness) const {
  if (constraints.empty()) return {source_from_target_};
  std::vector<Point> points;
  points.reserve(constraints.size());
  for (const Constraint& constraint : constraints) points.push_back(constraint.in_target);
  const NormalEquations equations =
      normal_equations(constraints, basis_.weights_at(points), source_from_target_);

  const int n = static_cast<int>(basis_.knots().size());
  const cv::Matx22d target_from_source = source_from_target_.linear.inv();
  for (int attempt = 0; attempt < 8; ++attempt, stiffness *= 3) {
    const cv::Mat1d prior(stiffness * basis_.bending() + kAnchoring * cv::Mat1d::eye(n, n));
    cv::Mat1d left = equations.left.clone();
    left(cv::Rect(0, 0, n, n)) += prior;
    left(cv::Rect(n, n, n, n)) += prior;
    cv::Mat1d shifts;
    if (!cv::solve(left, equations.right, shifts, cv::DECOMP_CHOLESKY)) continue;

    std::vector<Point> moved = basis_.knots();
    for (int k = 0; k < n; ++k) moved[k] += target_from_source * Point(shifts(k), shifts(n + k));
    Warp warp{source_from_target_, Spline(basis_, std::move(moved))};
    if (least_area_ratio(warp, points) > kLeastAreaRatio) return warp;
  }
  return {source_from_target_};
}

}  // namespace ads
