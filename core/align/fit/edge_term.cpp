#include "core/align/fit/edge_term.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {
namespace {

enum Region : uchar { kUnseen, kBackground, kObject };

// Two descriptions of the edge at each pixel. Both near unit length on any clear edge.
struct Edges {
  // The direction as a doubled angle, so that dark-to-light equals light-to-dark.
  cv::Mat2f directions;
  // The direction in which it gets lighter. It tells the two sides of a line apart, and so reaches
  // further, where both objects are lighter on the same side.
  cv::Mat2f slopes;
};

Edges edges_of(const cv::Mat3b& rgb) {
  cv::Mat3f soft = rgb;
  cv::GaussianBlur(soft, soft, {5, 5}, 1, 0, cv::BORDER_REPLICATE);
  Edges edges{cv::Mat2f(rgb.size(), cv::Vec2f()), cv::Mat2f(rgb.size(), cv::Vec2f())};
  cv::Mat1f energy(rgb.size(), 0);
  const cv::Vec3f grey = cv::normalize(cv::Vec3f::all(1));
  for (int y = 1; y + 1 < rgb.rows; ++y) {
    const cv::Vec3f* row = soft[y];
    for (int x = 1; x + 1 < rgb.cols; ++x) {
      const cv::Vec3f dx = row[x + 1] - row[x - 1];
      const cv::Vec3f dy = row[x + rgb.cols] - row[x - rgb.cols];
      edges.directions(y, x) = {dx.dot(dx) - dy.dot(dy), 2 * dx.dot(dy)};
      edges.slopes(y, x) = {dx.dot(grey), dy.dot(grey)};
      energy(y, x) = dx.dot(dx) + dy.dot(dy);
    }
  }
  // Dividing by the neighbourhood's energy, not the pixel's, keeps an edge's profile sharp.
  cv::Mat1f around;
  cv::blur(energy, around, {7, 7});
  // The energy of 2.5 grey levels a pixel. Less is more likely noise than an edge.
  constexpr float kFaint = 75;
  for (int y = 0; y < rgb.rows; ++y) {
    for (int x = 0; x < rgb.cols; ++x) {
      const float factor = 1 / (0.5F * energy(y, x) + around(y, x) + kFaint);
      edges.directions(y, x) *= factor;
      edges.slopes(y, x) *= std::sqrt(factor);
    }
  }
  return edges;
}

// Highlights stay with the lamp and not with the surface, so they have no say. These come with the
// few pixels around them that their edges reach.
cv::Mat1b highlights_on(const cv::Mat3b& rgb, const cv::Mat1b& object) {
  constexpr double kWhiter = 50;  // Than the object's median, in grey levels.
  constexpr double kMostShare = 0.08;
  cv::Mat1b within;
  cv::erode(object, within, cv::Mat(), {-1, -1}, 2);
  cv::Mat1b whiteness(rgb.size(), 0);
  std::array<int, 256> counts{};
  for (int y = 0; y < rgb.rows; ++y) {
    for (int x = 0; x < rgb.cols; ++x) {
      if (within(y, x) == 0) continue;
      const cv::Vec3b& pixel = rgb(y, x);
      whiteness(y, x) = std::min({pixel[0], pixel[1], pixel[2]});
      ++counts[whiteness(y, x)];
    }
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  const auto level = [&](double share) {
    return static_cast<double>(std::ranges::lower_bound(counts, cvRound(share * counts.back())) -
                               counts.begin());
  };
  return dilated_by_square(whiteness > std::max(level(0.5) + kWhiter, level(1 - kMostShare)), 3);
}

// Sums over a cell's pixels, for the shift that best brings its source edges onto the target's.
struct CellSums {
  cv::Matx22f normal;
  cv::Vec2f pull;
  cv::Point2f place;  // Weighted by the trace of `normal`.
};

struct EdgeSums {
  std::vector<CellSums> cells;
  cv::Mat2f error_and_energy;
};

EdgeSums sum_cells(const cv::Mat2f& source, const cv::Mat2f& target, const cv::Mat1b& counted,
                   int side) {
  const cv::Size grid((source.cols + side - 1) / side, (source.rows + side - 1) / side);
  EdgeSums sums{std::vector<CellSums>(grid.area()), cv::Mat2f(grid, cv::Vec2f())};
  const cv::Mat2f both(source + target);
  in_parallel(grid.height, [&](int row) {
    for (int y = std::max(2, row * side); y < std::min(source.rows - 2, (row + 1) * side); ++y) {
      for (int x = 2; x + 2 < source.cols; ++x) {
        if (counted(y, x) == 0) continue;
        const cv::Vec2f across = 0.25F * (both(y, x + 1) - both(y, x - 1));
        const cv::Vec2f down = 0.25F * (both(y + 1, x) - both(y - 1, x));
        const cv::Vec2f error = target(y, x) - source(y, x);
        const cv::Matx22f normal(across.dot(across), across.dot(down), across.dot(down),
                                 down.dot(down));
        CellSums& cell = sums.cells[row * grid.width + x / side];
        cell.normal += normal;
        cell.pull += cv::Vec2f(across.dot(error), down.dot(error));
        cell.place += cv::Point2f(x, y) * (normal(0, 0) + normal(1, 1));
        sums.error_and_energy(row, x / side) += cv::Vec2f(
            error.dot(error), source(y, x).dot(source(y, x)) + target(y, x).dot(target(y, x)));
      }
    }
  });
  return sums;
}

// The field at each pixel of a part of a view, in those pixels.
cv::Mat2f sampled_field(const LatticeField& field, const Affine& frame_from_view,
                        const cv::Rect& part) {
  const Affine nodes_from_part = scaling(1 / field.spacing(), 1 / field.spacing()) *
                                 translation(-field.node({0, 0})) * frame_from_view *
                                 translation(part.tl());
  const cv::Mat2f shifts(cv::Mat2d(field.shifts() / frame_from_view.mean_scale()));
  // Rows and columns apart, since cv::remap rounds to a 32nd of a cell.
  const auto weights = [](int pixels, int nodes, double step, double first) {
    std::vector<std::pair<int, float>> result(pixels);
    for (int i = 0; i < pixels; ++i) {
      const double at = std::clamp(first + step * i, 0.0, nodes - 1.0);
      const int node = std::min(static_cast<int>(at), nodes - 2);
      result[i] = {node, static_cast<float>(at - node)};
    }
    return result;
  };
  const auto columns =
      weights(part.width, shifts.cols, nodes_from_part.linear(0, 0), nodes_from_part.offset.x);
  const auto rows =
      weights(part.height, shifts.rows, nodes_from_part.linear(1, 1), nodes_from_part.offset.y);
  cv::Mat2f result(part.size());
  std::vector<cv::Vec2f> line(shifts.cols);
  for (int y = 0; y < part.height; ++y) {
    const auto [top, down] = rows[y];
    for (int k = 0; k < shifts.cols; ++k)
      line[k] = shifts(top, k) * (1 - down) + shifts(top + 1, k) * down;
    for (int x = 0; x < part.width; ++x) {
      const auto [left, across] = columns[x];
      result(y, x) = line[left] * (1 - across) + line[left + 1] * across;
    }
  }
  return result;
}

}  // namespace

EdgeTerm::EdgeTerm(const BySide<Image>& images, const BySide<Mask>& objects,
                   const HalfwayFrame& frame, double resolution)
    : resolution_(resolution), cell_(resolution < 1 ? 4 : 8) {
  // Cells are counted from the frame's origin, so that they do not shift with the box.
  const auto in_cells = [&](double margin) {
    const auto edge = [&](double at, double outwards) {
      return cell_ * cvCeil((at * outwards + margin) * resolution / cell_);
    };
    return cv::Rect(-cv::Point(edge(frame.box.x, -1), edge(frame.box.y, -1)),
                    cv::Point(edge(frame.box.br().x, 1), edge(frame.box.br().y, 1)));
  };
  const cv::Rect view = in_cells(12);
  compared_ = in_cells(3) - view.tl();
  frame_from_view_ =
      scaling(1 / resolution, 1 / resolution) * translation(Point(view.tl()) + Point(0.5, 0.5));

  // An enlarged image is already soft. The other is softened to match.
  constexpr double kPixelBlur = 0.6;
  const auto softness = by_side([&](Side side) {
    return kPixelBlur * std::max(1.0, resolution / frame.image_from_frame[side].mean_scale());
  });
  // Edges just outside a mask count too: the outline is one, and a mask may be tight.
  constexpr double kMargin = 6;
  BySide<cv::Mat1b> within;
  in_parallel(2, [&](int i) {
    const Side side = kSides[i];
    const Affine image_from_view = frame.image_from_frame[side] * frame_from_view_;
    const cv::Mat2f points = source_points({image_from_view}, {}, view.size());
    auto& [rgb, region] = posed_[side];
    rgb = resample(images[side].rgb, points, image_from_view.linear);
    const double missing = std::pow(softness[other(side)], 2) - std::pow(softness[side], 2);
    if (missing > 0.01) cv::GaussianBlur(rgb, rgb, {}, std::sqrt(missing));

    region = cv::Mat1b(view.size(), kBackground);
    if (!objects[side].empty()) {
      within[side] = objects[side].sample(points, image_from_view.linear) > 127;
      region.setTo(kObject, dilated_by_square(within[side], std::max(2.0, kMargin * resolution)));
    }
    cv::Mat1b seen;
    cv::erode(inside(points, images[side].size()), seen, cv::Mat(), {-1, -1}, 3);
    region.setTo(kUnseen, ~seen);
  });
  for (const Side side : kSides) {
    const cv::Mat1b& object = within[within[side].empty() ? other(side) : side];
    posed_[side].region.setTo(kUnseen, highlights_on(posed_[side].rgb, object));
  }
}

EdgeTerm::Value EdgeTerm::value(const LatticeField& field) const {
  const cv::Mat2f shifts = sampled_field(field, frame_from_view_, compared_);
  BySide<Edges> edges;
  BySide<cv::Mat1b> regions;
  in_parallel(2, [&](int i) {
    const Side side = kSides[i];
    const auto sign = static_cast<float>(sign_of(side));
    cv::Mat2f points(shifts.size());
    for (int y = 0; y < points.rows; ++y) {
      for (int x = 0; x < points.cols; ++x)
        points(y, x) = cv::Vec2f(x + compared_.x, y + compared_.y) + sign * shifts(y, x);
    }
    cv::Mat3b rgb;
    cv::remap(posed_[side].rgb, rgb, points, {}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    cv::remap(posed_[side].region, regions[side], points, {}, cv::INTER_NEAREST);
    edges[side] = edges_of(rgb);
  });
  const cv::Mat1b counted(regions.source.mul(regions.target) >= kObject);
  Value value;
  if (cv::countNonZero(counted) == 0) return value;
  const bool with_slopes = resolution_ <= 1;
  value.agreement = add_edges({edges.source.directions, edges.target.directions}, counted, field,
                              with_slopes ? 0.5 : 1, value);
  if (with_slopes)
    add_edges({edges.source.slopes, edges.target.slopes}, counted, field, 0.5, value);
  return value;
}

// A place's cost is about the logarithm of the share of the edges' energy around it that disagrees.
// That is its likelihood if its noise is unknown, so the better it agrees the more it weighs.
double EdgeTerm::add_edges(const BySide<cv::Mat2f>& edges, const cv::Mat1b& counted,
                           const LatticeField& field, double share, TermValue& value) const {
  constexpr double kLeastError = 0.04;  // What resampling leaves of the same surface.
  constexpr double kAround = 1.2;       // In cells. One can agree by chance.
  const auto gain = [&](double error) {
    return (1 + kLeastError) * std::log((1 + kLeastError) / (error + kLeastError)) + error - 1;
  };
  const EdgeSums sums = sum_cells(edges.source, edges.target, counted, cell_);
  const cv::Scalar total = cv::sum(sums.error_and_energy);
  if (total[1] <= 0) return 0;
  cv::Mat2f around;
  cv::GaussianBlur(sums.error_and_energy, around, {}, kAround);
  const double unit = share / total[1] / gain(0);
  for (int i = 0; i < std::ssize(sums.cells); ++i) {
    const CellSums& cell = sums.cells[i];
    const cv::Matx22d normal = cell.normal;
    const double strength = cv::trace(normal);
    if (strength < 0.01) continue;
    const double error = std::min(1.0F, around(i)[0] / around(i)[1]);
    value.cost -= unit * sums.error_and_energy(i)[1] * gain(error);
    const double trust = (1 - error) / (error + kLeastError);
    // Damped along the edge, and no further than the linear model holds.
    Point shift = (normal + 0.02 * strength * cv::Matx22d::eye()).inv() * cv::Vec2d(cell.pull);
    shift /= std::max(1.0, cv::norm(shift) / 2);
    const Point at = frame_from_view_(Point(cell.place) / strength + Point(compared_.tl()));
    // The field moves both pictures.
    const double pixels = 2 * resolution_;
    value.constraints.push_back(
        {at, field(at) + shift / pixels, normal * (trust * unit * pixels * pixels)});
  }
  return 1 - total[0] / total[1];
}

}  // namespace ads
