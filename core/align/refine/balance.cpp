#include "core/align/refine/balance.h"

#include <cmath>

#include "core/image/resample.h"

namespace ads {
namespace {

// Even places of the halfway frame, and where the field takes them.
struct JoinedGrid {
  cv::Size size;
  double step = 0;
  std::vector<Point> halfway;
  BySide<std::vector<Point>> posed = {};
  BySide<cv::Mat2f> in_images = {};
};

JoinedGrid joined_grid(const LatticeField& field, const HalfwayFrame& frame) {
  constexpr double kPlaces = 2500;
  constexpr int kRim = 4;  // The field can draw in what lay beyond the box.
  const cv::Rect2d& box = frame.box;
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
  grid.in_images = by_side([&](Side side) {
    return transformed_points(frame.image_from_frame[side],
                              cv::Mat2f(cv::Mat(grid.posed[side]).reshape(2, grid.size.height)));
  });
  return grid;
}

// A place on one side's object. Its points are posed, and relative to their means.
struct PlaceOnObject {
  int index = 0;     // In the grid.
  double share = 0;  // Of the object's pixels in the other image.
  cv::Vec2d own;
  cv::Vec2d others;
};

// The least-squares map onto one side from the other, over its object.
struct MapOnObject {
  std::vector<PlaceOnObject> places;
  cv::Matx22d joint;   // The mean of own·othersᵀ.
  cv::Matx22d spread;  // The mean of others·othersᵀ.

  cv::Matx22d own_from_others() const { return joint * spread.inv(); }
};

std::optional<MapOnObject> map_on(const JoinedGrid& grid, Side side, const HalfwayFrame& frame,
                                  const BySide<Mask>& objects) {
  cv::Mat1b object =
      objects[side].sample(grid.in_images[side], frame.image_from_frame[side].linear * grid.step);
  object &= inside(grid.in_images[other(side)], objects[other(side)].image_size());
  const std::vector<Point>& others = grid.posed[other(side)];
  const int width = grid.size.width;
  MapOnObject map;
  PlaceOnObject sum;
  for (int y = 1; y + 1 < grid.size.height; ++y) {
    for (int i = y * width + 1; i + 1 < (y + 1) * width; ++i) {
      if (object(i) == 0) continue;
      const double area =
          object(i) * (others[i + 1] - others[i - 1]).cross(others[i + width] - others[i - width]);
      const PlaceOnObject& place = map.places.emplace_back(i, area, grid.posed[side][i], others[i]);
      sum.share += area;
      sum.own += area * place.own;
      sum.others += area * place.others;
    }
  }
  if (sum.share <= 0) return std::nullopt;
  for (PlaceOnObject& place : map.places) {
    place.share /= sum.share;
    place.own -= sum.own / sum.share;
    place.others -= sum.others / sum.share;
    map.joint += place.share * place.own * place.others.t();
    map.spread += place.share * place.others * place.others.t();
  }
  const double size = cv::determinant(map.own_from_others());
  return std::isfinite(size) && size > 0 ? std::optional(map) : std::nullopt;
}

// Each of the next two returns a measure. It adds that measure's derivatives to `slopes`, times any
// `factor`: by a shift that moves the own points forth and the others back.
double log_size_of(const MapOnObject& map, double factor, std::vector<Point>& slopes) {
  const cv::Matx22d per_joint = map.joint.inv();
  const cv::Matx22d per_spread = map.spread.inv();
  for (const auto& [index, share, own, others] : map.places) {
    const cv::Vec2d by_own = per_joint.t() * others;
    const cv::Vec2d by_others = per_joint * own - 2 * (per_spread * others);
    slopes[index] += factor * share * Point(by_own - by_others);
  }
  return std::log(cv::determinant(map.own_from_others()));
}

// The derivatives are those of what the map leaves. The object's place and radius change far less.
double shape_of(const MapOnObject& map, const cv::Matx22d& image_from_others,
                std::vector<Point>& slopes) {
  constexpr double kRounding = 0.003;  // Of the tip of the length's cone, in units of d.
  const cv::Matx22d own_from_others = map.own_from_others();
  const double radius =
      std::sqrt(cv::trace(image_from_others * map.spread * image_from_others.t()));
  const cv::Matx22d d_from_own = image_from_others * own_from_others.inv() * (0.5 / radius);
  double d = 0;
  std::vector<cv::Vec2d> pulls;
  cv::Vec2d mean_pull;
  cv::Matx22d pull_by_place;
  for (const auto& [index, share, own, others] : map.places) {
    const cv::Vec2d left = d_from_own * (own - own_from_others * others);
    const double length = std::sqrt(left.dot(left) + kRounding * kRounding);
    d += share * length;
    const cv::Vec2d& pull = pulls.emplace_back(d_from_own.t() * left / length);
    mean_pull += share * pull;
    pull_by_place += share * pull * others.t();
  }
  // The map takes up any affine part of a shift.
  const cv::Matx22d affine_pull = pull_by_place * map.spread.inv();
  const cv::Matx22d both_ends = (cv::Matx22d::eye() + own_from_others).t();
  for (size_t i = 0; const auto& [index, share, own, others] : map.places) {
    slopes[index] += share * Point(both_ends * (pulls[i++] - mean_pull - affine_pull * others));
  }
  return d;
}

}  // namespace

std::vector<SumConstraint> balance_constraints(const LatticeField& field, const HalfwayFrame& frame,
                                               const BySide<Mask>& objects,
                                               const BalanceWeights& weights) {
  if (objects.source.empty() || objects.target.empty()) return {};
  const JoinedGrid grid = joined_grid(field, frame);
  SumConstraint size{grid.halfway, std::vector<Point>(grid.halfway.size()), 0, weights.size};
  SumConstraint shape{size.at, size.factors, 0, weights.shape};
  BySide<double> d;
  for (const Side side : kSides) {
    const std::optional<MapOnObject> map = map_on(grid, side, frame, objects);
    if (!map) return {};
    // The two sizes are added and the two shapes subtracted, and a shift moves the target back.
    size.goal -= log_size_of(*map, sign_of(side), size.factors);
    d[side] = shape_of(*map, frame.image_from_frame[other(side)].linear, shape.factors);
  }
  shape.goal = d.target - d.source;
  shape.slack = weights.shape_slack * (d.source + d.target) / 2;
  std::vector<SumConstraint> constraints{std::move(size), std::move(shape)};
  std::erase_if(constraints, [](const SumConstraint& sum) { return sum.precision <= 0; });
  for (SumConstraint& sum : constraints) {
    for (size_t i = 0; i < sum.at.size(); ++i) sum.goal += sum.factors[i].dot(field(sum.at[i]));
  }
  return constraints;
}

}  // namespace ads
