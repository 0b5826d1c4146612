#include "core/geometry/warp.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace ads {
namespace {

// From here on a spline is slow enough to be sampled sparingly.
constexpr size_t kManyKnots = 100;

// A spline bends on the scale of its knots' spacing, so a dozen samples between knots follow it.
int sampling_step(const Spline& spline, const Affine& target_from_grid, cv::Size grid) {
  const std::vector<Point>& knots = spline.knots();
  std::vector<double> nearest(knots.size(), HUGE_VAL);
  for (size_t i = 0; i < knots.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      const double squared = (knots[i] - knots[j]).dot(knots[i] - knots[j]);
      nearest[i] = std::min(nearest[i], squared);
      nearest[j] = std::min(nearest[j], squared);
    }
  }
  // Among many, a few that are squeezed together would set the step for all.
  std::ranges::sort(nearest);
  const double spacing = knots.empty()
                             ? HUGE_VAL
                             : std::sqrt(nearest[knots.size() < kManyKnots ? 0 : knots.size() / 4]);
  const int longest = std::max(grid.width, grid.height);
  // Few knots may bend it further, so it gets as many samples as five across would.
  // Many are close together, and bend it little from one to the next.
  const int between = knots.size() < 16 ? 24 : knots.size() < kManyKnots ? 12 : 4;
  const double step = std::min(spacing / target_from_grid.mean_scale() / between, 32.0);
  return std::max(static_cast<int>(step), std::min(longest / 128, 32));
}

// The warp at the nodes of a lattice, which may be larger than asked for. Away from its knots a
// spline is nearly flat, so blocks that hold none are interpolated where their middles allow.
cv::Mat2d at_nodes(const Warp& warp, const Affine& target_from_nodes, cv::Size least) {
  constexpr int kBlock = 4;
  constexpr double kTolerance = 0.05;  // In the source's pixels.
  const cv::Size blocks((least.width + kBlock - 1) / kBlock, (least.height + kBlock - 1) / kBlock);
  const auto exact = [&](int x, int y) { return cv::Vec2d(warp(target_from_nodes(Point(x, y)))); };
  cv::Mat2d corners(blocks + cv::Size(1, 1));
  in_parallel(corners.rows, [&](int y) {
    for (int x = 0; x < corners.cols; ++x) corners(y, x) = exact(kBlock * x, kBlock * y);
  });
  cv::Mat1b has_knot(blocks, 0);
  const Affine blocks_from_target = (target_from_nodes * scaling(kBlock, kBlock)).inverse();
  for (const Point& knot : warp.spline.knots()) {
    const Point at = blocks_from_target(knot);
    if (cv::Rect2d({}, cv::Size2d(blocks)).contains(at)) has_knot(cvFloor(at.y), cvFloor(at.x)) = 1;
  }

  cv::Mat2d nodes(blocks * kBlock);
  in_parallel(blocks.area(), [&](int block) {
    const cv::Point b(block % blocks.width, block / blocks.width);
    const auto between = [&](int x, int y) {
      const double across = static_cast<double>(x) / kBlock;
      const double down = static_cast<double>(y) / kBlock;
      return (corners(b.y, b.x) * (1 - across) + corners(b.y, b.x + 1) * across) * (1 - down) +
             (corners(b.y + 1, b.x) * (1 - across) + corners(b.y + 1, b.x + 1) * across) * down;
    };
    const auto within = [&](int x, int y) { return exact(kBlock * b.x + x, kBlock * b.y + y); };
    const auto holds = [&](int x, int y) {
      return cv::norm(within(x, y) - between(x, y)) < kTolerance;
    };
    // A saddle would pass at the middle, but not on an edge.
    const bool flat = warp.spline.knots().size() >= kManyKnots && has_knot(b) == 0 &&
                      holds(kBlock / 2, kBlock / 2) && holds(kBlock / 2, 0);
    for (int y = 0; y < kBlock; ++y) {
      for (int x = 0; x < kBlock; ++x) {
        nodes(kBlock * b + cv::Point(x, y)) = flat ? between(x, y) : within(x, y);
      }
    }
  });
  return nodes;
}

}  // namespace

std::optional<Point> Warp::point_in_target(Point in_source, std::optional<Point> guess) const {
  const Point goal = affine.inverse()(in_source);
  Point p = guess.value_or(goal);
  Point miss = spline(p) - goal;
  for (int iteration = 0; iteration < 30; ++iteration) {
    if (cv::norm(miss) < 1e-4) return p;
    // Newton's step, halved until it helps.
    Point step = spline.jacobian(p).inv() * miss;
    Point next_miss = spline(p - step) - goal;
    for (int halving = 0; halving < 6 && cv::norm(next_miss) >= cv::norm(miss); ++halving) {
      step /= 2;
      next_miss = spline(p - step) - goal;
    }
    p -= step;
    miss = next_miss;
  }
  return std::nullopt;
}

Warp Warp::inverse() const {
  if (spline.knots().empty()) return {affine.inverse()};
  std::vector<Point> knots(spline.knots().size());
  std::vector<Point> moved(knots.size());
  std::ranges::transform(spline.moved(), knots.begin(), affine);
  std::ranges::transform(spline.knots(), moved.begin(), affine);
  return {affine.inverse(), Spline(SplineBasis(std::move(knots)), std::move(moved))};
}

Warp Warp::with_affine(const Affine& new_affine) const {
  return {new_affine, (new_affine.inverse() * affine) * spline};
}

cv::Mat2f source_points(const Warp& source_from_target, const Affine& target_from_grid,
                        cv::Size grid, int least_step) {
  const int step =
      std::max(least_step, sampling_step(source_from_target.spline, target_from_grid, grid));
  const cv::Mat2d coarse = at_nodes(source_from_target, target_from_grid * scaling(step, step),
                                    {(grid.width - 1) / step + 2, (grid.height - 1) / step + 2});
  cv::Mat2f points(grid);
  std::vector<cv::Vec2d> row(coarse.cols);
  for (int y = 0; y < grid.height; ++y) {
    const double down = static_cast<double>(y % step) / step;
    for (int x = 0; x < coarse.cols; ++x) {
      row[x] = coarse(y / step, x) * (1 - down) + coarse(y / step + 1, x) * down;
    }
    for (int cell = 0, x = 0; x < grid.width; ++cell) {
      const cv::Vec2d slope = (row[cell + 1] - row[cell]) / step;
      for (int i = 0; i < step && x < grid.width; ++i, ++x) points(y, x) = row[cell] + slope * i;
    }
  }
  return points;
}

cv::Mat2f transformed_points(const Affine& transform, const cv::Mat2f& points) {
  const auto& [m, offset] = transform;
  cv::Mat2f result;
  cv::transform(points, result,
                cv::Matx23d(m(0, 0), m(0, 1), offset.x, m(1, 0), m(1, 1), offset.y));
  return result;
}

double least_area_ratio(const Warp& warp, const std::vector<Point>& points) {
  double least = 1;
  for (const Point& p : points) least = std::min(least, cv::determinant(warp.spline.jacobian(p)));
  return least;
}

}  // namespace ads
