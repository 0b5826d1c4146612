#include "core/align/fit/elastic_terms.h"

#include <cmath>

namespace ads {
namespace {

// Two sides of a cell that meet, in one of the images. A bilinear cell is least at a corner.
struct CellCorner {
  cv::Point across;  // The first node of each side.
  cv::Point down;
  double slope;  // Of a side, in cells, by its last node's shift. Its sign says which image.

  std::pair<Point, Point> sides(const cv::Mat2d& shifts) const {
    return {Point(kAcross) + slope * Point(shifts(across + kAcross) - shifts(across)),
            Point(kDown) + slope * Point(shifts(down + kDown) - shifts(down))};
  }
  double area(const cv::Mat2d& shifts) const {
    const auto [a, b] = sides(shifts);
    return a.cross(b);
  }
};

constexpr int kCornersOfCell = 8;

// Calls visit(cell, corner).
template <typename Visit>
void for_each_corner(const LatticeField& field, const Visit& visit) {
  for (cv::Point cell; cell.y + 1 < field.shifts().rows; ++cell.y) {
    for (cell.x = 0; cell.x + 1 < field.shifts().cols; ++cell.x) {
      for (int i = 0; i < kCornersOfCell; ++i) {
        visit(cell, CellCorner{cell + kDown * (i % 2), cell + kAcross * (i / 2 % 2),
                               (i < 4 ? 1 : -1) / field.spacing()});
      }
    }
  }
}

// Calls visit(node) for each that has `beyond` more nodes to its right and below.
template <typename Visit>
void for_each_node(cv::Size nodes, cv::Point beyond, const Visit& visit) {
  for (int y = 0; y + beyond.y < nodes.height; ++y) {
    for (int x = 0; x + beyond.x < nodes.width; ++x) visit(cv::Point(x, y));
  }
}

}  // namespace

double bending_term(const LatticeField& field, double weight, BandSystem* system) {
  weight /= field.spacing() * field.spacing();
  double cost = 0;
  const auto add = [&](std::initializer_list<BandSystem::Term> difference, double count) {
    Point bend;
    for (const auto& [node, factor] : difference) bend += factor * Point(field.shifts()(node));
    cost += weight * count * bend.dot(bend);
    if (system) system->add(difference, cv::Matx22d::eye() * (weight * count));
  };
  const cv::Size nodes = field.shifts().size();
  for (const cv::Point& step : {kAcross, kDown}) {
    for_each_node(nodes, 2 * step,
                  [&](cv::Point n) { add({{n, 1}, {n + step, -2}, {n + 2 * step, 1}}, 1); });
  }
  for_each_node(nodes, {1, 1}, [&](cv::Point n) {
    add({{n, 1}, {n + kAcross, -1}, {n + kDown, -1}, {n + kAcross + kDown, 1}}, 2);
  });
  return cost;
}

double area_term(const LatticeField& field, double weight, BandSystem* system) {
  weight *= field.spacing() * field.spacing() / kCornersOfCell;
  double cost = 0;
  for_each_corner(field, [&](cv::Point, const CellCorner& corner) {
    const auto [a, b] = corner.sides(field.shifts());
    const double area = a.cross(b);
    const double log_area = std::log(area);
    cost += weight * std::pow(log_area * log_area, 2);
    if (!system) return;
    const Point by_a = Point(b.y, -b.x) * (corner.slope / area);
    const Point by_b = Point(-a.y, a.x) * (corner.slope / area);
    const std::array<BandSystem::Slope, 4> slopes{{{corner.across + kAcross, by_a},
                                                   {corner.across, -by_a},
                                                   {corner.down + kDown, by_b},
                                                   {corner.down, -by_b}}};
    // Newton's step on a fourth power goes a third of the way.
    double goal = -log_area / 3;
    for (const auto& [node, slope] : slopes) goal += slope.dot(field.shifts()(node));
    system->add_linear(slopes, 6 * weight * log_area * log_area, goal);
  });
  return cost;
}

LatticeField moved_without_folds(const LatticeField& field, const cv::Mat2d& goal) {
  constexpr double kLeastKept = 0.4;  // Of a corner's area, in one step.
  constexpr double kShortest = 0.03;  // Then a node stays, so the loop ends.
  const cv::Mat2d& start = field.shifts();
  cv::Mat1d shares(start.size(), 1.0);
  cv::Mat2d shifts = goal.clone();
  while (true) {
    cv::Mat1b held(start.size(), 0);
    for_each_corner(field, [&](cv::Point cell, const CellCorner& corner) {
      if (corner.area(shifts) < kLeastKept * corner.area(start)) held({cell, cv::Size(2, 2)}) = 1;
    });
    std::vector<cv::Point> nodes;
    cv::findNonZero(held, nodes);
    if (nodes.empty()) return field.with_shifts(shifts);
    for (const cv::Point& n : nodes) {
      shares(n) = shares(n) < kShortest ? 0 : shares(n) / 2;
      shifts(n) = start(n) + shares(n) * (goal(n) - start(n));
    }
  }
}

}  // namespace ads
