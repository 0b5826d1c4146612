#include "core/analysis/atlas/landmark_scheme.h"

#include <algorithm>
#include <array>

#include "core/analysis/atlas/procrustes.h"

namespace ads {

std::vector<Point> placed_points(std::vector<Point> points) {
  std::erase_if(points, [](Point p) { return std::isnan(p.x); });
  return points;
}

double span_of(const std::vector<Point>& points) {
  double span = 0;
  for (const Point& a : points) {
    for (const Point& b : points) span = std::fmax(span, cv::norm(a - b));
  }
  return span;
}

double spread_of(const std::vector<Point>& points) {
  const std::vector<Point> placed = placed_points(points);
  return placed.empty() ? 0 : Procrustes(std::vector<double>(placed.size(), 1)).size(placed);
}

bool same_scheme(const std::vector<Point>& a, const std::vector<Point>& b, double size) {
  constexpr double kNear = 0.15;
  int lead = 0;
  for (size_t k = 0; k < a.size(); ++k) {
    const double distance = cv::norm(a[k] - b[k]);
    if (!std::isnan(distance)) lead += distance <= kNear * size ? 1 : -1;
  }
  return lead >= 0;
}

bool same_shape(const std::vector<Point>& a, const std::vector<Point>& b) {
  constexpr double kMostDistance = 0.08;
  Configuration one;
  Configuration other;
  for (size_t k = 0; k < a.size(); ++k) {
    if (std::isnan(a[k].x + b[k].x)) continue;
    one.push_back(a[k]);
    other.push_back(b[k]);
  }
  if (spread_of(one) == 0 || spread_of(other) == 0) return true;
  const Procrustes procrustes(std::vector<double>(one.size(), 1));
  return std::ranges::any_of(std::array{false, true}, [&](bool mirrored) {
    return procrustes.distance(procrustes.superimposed(one, other, mirrored), other,
                               spread_of(other)) < kMostDistance;
  });
}

bool same_landmark(const std::vector<Point>& a, const std::vector<Point>& b, size_t index,
                   double size) {
  constexpr double kClose = 0.05;
  const double distance = cv::norm(a[index] - b[index]);
  return distance <= kClose * size && std::ranges::none_of(b, [&](Point other) {
           return cv::norm(a[index] - other) < distance;
         });
}

}  // namespace ads
