#include "core/geometry/warp.h"

#include <algorithm>

namespace ads {

std::optional<Point> Warp::point_in_target(Point in_source) const {
  const Point goal = affine.inverse()(in_source);
  Point p = goal;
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

Warp Warp::with_affine(const Affine& new_affine) const {
  return {new_affine, (new_affine.inverse() * affine) * spline};
}

cv::Mat2f source_points(const Warp& source_from_target, const Affine& target_from_grid,
                        cv::Size grid) {
  const int step = std::max(2, std::max(grid.width, grid.height) / 128);
  cv::Mat2d coarse((grid.height - 1) / step + 2, (grid.width - 1) / step + 2);
  for (int y = 0; y < coarse.rows; ++y) {
    for (int x = 0; x < coarse.cols; ++x) {
      coarse(y, x) = source_from_target(target_from_grid(Point(x * step, y * step)));
    }
  }
  cv::Mat2f points(grid);
  std::vector<cv::Vec2d> row(coarse.cols);
  for (int y = 0; y < grid.height; ++y) {
    const double down = static_cast<double>(y % step) / step;
    for (int x = 0; x < coarse.cols; ++x) {
      row[x] = coarse(y / step, x) * (1 - down) + coarse(y / step + 1, x) * down;
    }
    for (int x = 0; x < grid.width; ++x) {
      const double across = static_cast<double>(x % step) / step;
      points(y, x) = row[x / step] * (1 - across) + row[x / step + 1] * across;
    }
  }
  return points;
}

double least_area_ratio(const Warp& warp, const std::vector<Point>& points) {
  double least = 1;
  for (const Point& p : points) least = std::min(least, cv::determinant(warp.spline.jacobian(p)));
  return least;
}

}  // namespace ads
