#include "core/geometry/homography.h"

#include <algorithm>

#include <opencv2/calib3d.hpp>

namespace ads {
namespace {

double denominator(const cv::Matx33d& m, Point p) {
  return m(2, 0) * p.x + m(2, 1) * p.y + m(2, 2);
}

}  // namespace

Homography Homography::of(const Affine& affine) {
  const auto& [m, offset] = affine;
  return {{m(0, 0), m(0, 1), offset.x, m(1, 0), m(1, 1), offset.y, 0, 0, 1}};
}

Affine Homography::tangent_at(Point p) const {
  const Point q = (*this)(p);
  const cv::Matx33d& m = matrix;
  const cv::Matx22d slope = cv::Matx22d(m(0, 0) - q.x * m(2, 0), m(0, 1) - q.x * m(2, 1),
                                        m(1, 0) - q.y * m(2, 0), m(1, 1) - q.y * m(2, 1)) *
                            (1 / denominator(m, p));
  return {slope, q - slope * p};
}

Warp Homography::as_warp(const cv::Rect2d& box, const Affine& pose) const {
  constexpr int kKnots = 10;
  const double least = denominator(matrix, (box.tl() + box.br()) / 2) / 4;
  std::vector<Point> knots = lattice(box, {kKnots, kKnots});
  std::erase_if(knots, [&](Point p) { return denominator(matrix, p) < least; });
  std::vector<Point> moved(knots.size());
  const Affine undo = pose.inverse();
  std::ranges::transform(knots, moved.begin(), [&](Point p) { return undo((*this)(p)); });
  return {pose, Spline(SplineBasis(std::move(knots)), std::move(moved))};
}

std::optional<Homography> fit_homography(const std::vector<Match>& matches) {
  constexpr size_t kLeastMatches = 10;
  if (matches.size() < kLeastMatches || !fit_affine(matches)) return std::nullopt;
  std::vector<Point> from(matches.size());
  std::vector<Point> to(matches.size());
  std::ranges::transform(matches, from.begin(), &Match::in_target);
  std::ranges::transform(matches, to.begin(), &Match::in_source);
  const cv::Mat found = cv::findHomography(from, to);
  if (found.empty()) return std::nullopt;
  cv::Matx33d matrix = found;
  if (denominator(matrix, from.front()) < 0) matrix = -matrix;
  if (std::ranges::any_of(from, [&](Point p) { return denominator(matrix, p) <= 0; }))
    return std::nullopt;
  return Homography{matrix};
}

}  // namespace ads
