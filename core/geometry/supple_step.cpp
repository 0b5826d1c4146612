#include "core/geometry/supple_step.h"

#include <algorithm>

#include "core/geometry/band_system.h"

namespace ads {
namespace {

// Two sides of a cell that meet, each by its first node. A bilinear cell is least at a corner.
struct CellCorner {
  cv::Point across;
  cv::Point down;

  // Where those sides lead, in units of the spacing.
  std::pair<Point, Point> sides(const cv::Mat2d& shifts, double spacing) const {
    return {Point(kAcross) + Point(shifts(across + kAcross) - shifts(across)) / spacing,
            Point(kDown) + Point(shifts(down + kDown) - shifts(down)) / spacing};
  }
};

std::array<CellCorner, 4> corners_of(cv::Point cell) {
  return {
      {{cell, cell}, {cell, cell + kAcross}, {cell + kDown, cell}, {cell + kDown, cell + kAcross}}};
}

// Each cell's least.
cv::Mat1d cell_areas(const cv::Mat2d& shifts, double spacing) {
  cv::Mat1d areas(shifts.size() - cv::Size(1, 1), HUGE_VAL);
  for (int y = 0; y < areas.rows; ++y) {
    for (int x = 0; x < areas.cols; ++x) {
      for (const CellCorner& corner : corners_of({x, y})) {
        const auto [a, b] = corner.sides(shifts, spacing);
        areas(y, x) = std::min(areas(y, x), a.cross(b));
      }
    }
  }
  return areas;
}

void guard_area(BandSystem& system, const LatticeField& field, const CellCorner& corner,
                const Suppleness& suppleness) {
  const double spacing = field.spacing();
  const auto [a, b] = corner.sides(field.shifts(), spacing);
  const double area = a.cross(b);
  if (area >= suppleness.wary_area) return;
  const Point by_a = Point(b.y, -b.x) / spacing;
  const Point by_b = Point(-a.y, a.x) / spacing;
  const std::array<BandSystem::Slope, 4> slopes{{{corner.across + kAcross, by_a},
                                                 {corner.across, -by_a},
                                                 {corner.down + kDown, by_b},
                                                 {corner.down, -by_b}}};
  double goal = std::max(0.0, suppleness.easy_area - area);
  for (const auto& [node, slope] : slopes) goal += slope.dot(field.shifts()(node));
  const double wariness =
      std::min(1.0, (suppleness.wary_area - area) / (suppleness.wary_area - suppleness.easy_area));
  system.add_linear(slopes, suppleness.pushing * spacing * spacing * wariness * wariness, goal);
}

cv::Mat2d as_far_as_unfolded(const LatticeField& field, const cv::Mat2d& goal, double least_area) {
  constexpr double kShortening = 0.6;
  constexpr double kShortest = 0.03;  // Then a node stays, so the loop ends.
  const cv::Mat2d& start = field.shifts();
  const cv::Mat1d floors(cv::min(cell_areas(start, field.spacing()), least_area));
  cv::Mat1d shares(start.size(), 1.0);
  cv::Mat2d shifts = goal.clone();
  while (true) {
    const cv::Mat1d areas = cell_areas(shifts, field.spacing());
    cv::Mat1b held(start.size(), 0);
    for (int y = 0; y < areas.rows; ++y) {
      for (int x = 0; x < areas.cols; ++x) {
        if (areas(y, x) < floors(y, x)) held(cv::Rect(x, y, 2, 2)) = 1;
      }
    }
    std::vector<cv::Point> nodes;
    cv::findNonZero(held, nodes);
    if (nodes.empty()) return shifts;
    for (const cv::Point& n : nodes) {
      shares(n) = shares(n) < kShortest ? 0 : shares(n) * kShortening;
      shifts(n) = start(n) + shares(n) * (goal(n) - start(n));
    }
  }
}

}  // namespace

LatticeField supple_step(const LatticeField& field, const std::vector<Constraint>& constraints,
                         const Suppleness& suppleness) {
  const cv::Size nodes = field.shifts().size();
  BandSystem system(nodes);
  system.add_plate(suppleness.bending / (field.spacing() * field.spacing()));
  const cv::Matx22d damping = cv::Matx22d::eye() * (suppleness.damping / nodes.area());
  for (int y = 0; y < nodes.height; ++y) {
    for (int x = 0; x < nodes.width; ++x) {
      const cv::Point n(x, y);
      system.add({{n, 1}}, damping, field.shifts()(n));
      if (x + 1 == nodes.width || y + 1 == nodes.height) continue;
      for (const CellCorner& corner : corners_of(n)) guard_area(system, field, corner, suppleness);
    }
  }
  for (const auto& [at, shift, precision] : constraints)
    system.add(field.cell_at(at).shares(), precision, shift);
  cv::Mat2d goal = field.shifts();
  system.solve_into(goal);
  return field.with_shifts(as_far_as_unfolded(field, goal, suppleness.least_area));
}

}  // namespace ads
