#include "core/align/refine/size_cue.h"

#include <cmath>

#include "core/image/resample.h"

namespace ads {
namespace {

// Even places of the halfway frame, and where the field takes them in each posed image.
struct JoinedGrid {
  cv::Size size;
  double step = 0;
  std::vector<Point> halfway;
  BySide<std::vector<Point>> posed = {};
};

JoinedGrid joined_grid(const LatticeField& field, const cv::Rect2d& box) {
  constexpr double kPlaces = 2500;
  constexpr int kRim = 4;  // The field can draw in what lay beyond the box.
  const double step = std::sqrt(box.area() / kPlaces);
  JoinedGrid grid{
      {cvCeil(box.width / step) + 2 * kRim, cvCeil(box.height / step) + 2 * kRim}, step, {}};
  const Point middle = (box.tl() + box.br()) / 2;
  for (int y = 0; y < grid.size.height; ++y) {
    for (int x = 0; x < grid.size.width; ++x) {
      const Point at = middle + (Point(x, y) - centre_of(grid.size)) * step;
      const Point shift = field(at);
      grid.halfway.push_back(at);
      for (const Side side : kSides) grid.posed[side].push_back(at + sign_of(side) * shift);
    }
  }
  return grid;
}

// How many pixels of the other image each place stands for, where it is on `side`'s object.
std::vector<double> weights_on(const JoinedGrid& grid, Side side, const HalfwayFrame& frame,
                               const BySide<Mask>& objects) {
  const auto in_images = by_side([&](Side own) {
    return transformed_points(frame.image_from_frame[own],
                              cv::Mat2f(cv::Mat(grid.posed[own]).reshape(2, grid.size.height)));
  });
  cv::Mat1b object =
      objects[side].sample(in_images[side], frame.image_from_frame[side].linear * grid.step);
  object &= inside(in_images[other(side)], objects[other(side)].image_size());
  const std::vector<Point>& others = grid.posed[other(side)];
  const int width = grid.size.width;
  std::vector<double> weights(others.size());
  for (int y = 1; y + 1 < grid.size.height; ++y) {
    for (int i = y * width + 1; i + 1 < (y + 1) * width; ++i)
      weights[i] =
          object(i) * (others[i + 1] - others[i - 1]).cross(others[i + width] - others[i - width]);
  }
  return weights;
}

// The log of the determinant of the least-squares map onto `side` from the other, over its object.
// Its derivatives by the field's shifts are added to `slopes`.
std::optional<double> log_size_on(const JoinedGrid& grid, Side side,
                                  const std::vector<double>& weights, std::vector<Point>& slopes) {
  const std::vector<Point>& to = grid.posed[side];
  const std::vector<Point>& from = grid.posed[other(side)];
  double total = 0;
  Point to_mean;
  Point from_mean;
  for (size_t i = 0; i < weights.size(); ++i) {
    total += weights[i];
    to_mean += weights[i] * to[i];
    from_mean += weights[i] * from[i];
  }
  if (total <= 0) return std::nullopt;
  const auto centred = [&](size_t i) {
    return std::pair(cv::Vec2d(to[i] - to_mean / total), cv::Vec2d(from[i] - from_mean / total));
  };
  cv::Matx22d joint;
  cv::Matx22d spread;
  for (size_t i = 0; i < weights.size(); ++i) {
    const auto [a, b] = centred(i);
    joint += weights[i] * a * b.t();
    spread += weights[i] * b * b.t();
  }
  const double size = cv::determinant(joint) / cv::determinant(spread);
  if (!std::isfinite(size) || size <= 0) return std::nullopt;

  const cv::Matx22d per_joint = joint.inv();
  const cv::Matx22d per_spread = spread.inv();
  for (size_t i = 0; i < weights.size(); ++i) {
    const auto [a, b] = centred(i);
    const cv::Vec2d by_to = per_joint.t() * b;
    const cv::Vec2d by_from = per_joint * a - 2 * (per_spread * b);
    slopes[i] += sign_of(side) * weights[i] * Point(by_to - by_from);
  }
  return std::log(size);
}

}  // namespace

std::optional<SumConstraint> size_constraint(const LatticeField& field, const HalfwayFrame& frame,
                                             const BySide<Mask>& objects) {
  if (objects.source.empty() || objects.target.empty()) return std::nullopt;
  const JoinedGrid grid = joined_grid(field, frame.box);
  SumConstraint constraint{grid.halfway, std::vector<Point>(grid.halfway.size())};
  for (const Side side : kSides) {
    const std::optional<double> size =
        log_size_on(grid, side, weights_on(grid, side, frame, objects), constraint.factors);
    if (!size) return std::nullopt;
    constraint.goal -= *size;
  }
  for (size_t i = 0; i < grid.halfway.size(); ++i)
    constraint.goal += constraint.factors[i].dot(field(grid.halfway[i]));
  return constraint;
}

}  // namespace ads
