#include "core/align/edge_cue.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

constexpr int kCell = 8;
// A gradient below this many grey levels a pixel is more likely noise than an edge.
constexpr double kFaintGradient = 2.5;
constexpr double kEdgeWeight = 75;
// The disagreement that even the same surface shows after resampling.
constexpr double kLeastDisagreement = 0.03;

cv::Mat shrunk(const cv::Mat& picture, int shrink) {
  cv::Mat result;
  cv::resize(picture, result, picture.size() / shrink, 0, 0, cv::INTER_AREA);
  return result;
}

cv::Mat3f softened(const cv::Mat3b& rgb, int shrink, double sigma) {
  cv::Mat3f result = shrunk(rgb, shrink);
  cv::GaussianBlur(result, result, {}, sigma / shrink, 0, cv::BORDER_REPLICATE);
  return result;
}

// Each pixel's edge direction as a doubled angle, so that dark-to-light equals light-to-dark. Its
// length nears 1 on any clear edge.
cv::Mat2f edge_directions(const cv::Mat3f& rgb) {
  cv::Mat3f tensor(rgb.size(), cv::Vec3f());
  for (int y = 1; y + 1 < rgb.rows; ++y) {
    for (int x = 1; x + 1 < rgb.cols; ++x) {
      const cv::Vec3f dx = rgb(y, x + 1) - rgb(y, x - 1);
      const cv::Vec3f dy = rgb(y + 1, x) - rgb(y - 1, x);
      tensor(y, x) = {dx.dot(dx) - dy.dot(dy), 2 * dx.dot(dy), dx.dot(dx) + dy.dot(dy)};
    }
  }
  // Dividing by the neighbourhood's energy, not the pixel's, keeps an edge's profile sharp.
  cv::Mat1f energy;
  cv::extractChannel(tensor, energy, 2);
  cv::blur(energy, energy, {7, 7});
  const auto faint = static_cast<float>(12 * kFaintGradient * kFaintGradient);
  cv::Mat2f directions(rgb.size());
  for (int y = 0; y < rgb.rows; ++y) {
    for (int x = 0; x < rgb.cols; ++x) {
      const cv::Vec3f& t = tensor(y, x);
      directions(y, x) = cv::Vec2f(t[0], t[1]) / (0.5F * t[2] + energy(y, x) + faint);
    }
  }
  return directions;
}

// Sums over a cell's pixels, for the shift that best brings its source edges onto the target's.
struct CellSums {
  cv::Matx22d normal;
  cv::Vec2d pull;
  Point place;  // Weighted by the trace of `normal`.
};

struct EdgeSums {
  std::vector<CellSums> cells;
  cv::Mat2f error_and_energy;
};

EdgeSums sum_cells(const cv::Mat2f& source, const cv::Mat2f& target, const cv::Mat1b& counted) {
  const cv::Size grid((source.cols + kCell - 1) / kCell, (source.rows + kCell - 1) / kCell);
  EdgeSums sums{std::vector<CellSums>(grid.area()), cv::Mat2f(grid, cv::Vec2f())};
  for (int y = 2; y + 2 < source.rows; ++y) {
    for (int x = 2; x + 2 < source.cols; ++x) {
      if (counted(y, x) == 0) continue;
      const auto slope = [&](int dy, int dx) {
        return 0.25F * (source(y + dy, x + dx) - source(y - dy, x - dx) + target(y + dy, x + dx) -
                        target(y - dy, x - dx));
      };
      const cv::Vec2f across = slope(0, 1);
      const cv::Vec2f down = slope(1, 0);
      const cv::Vec2f error = target(y, x) - source(y, x);
      const cv::Matx22d normal(across.dot(across), across.dot(down), across.dot(down),
                               down.dot(down));
      CellSums& cell = sums.cells[y / kCell * grid.width + x / kCell];
      cell.normal += normal;
      cell.pull += cv::Vec2d(across.dot(error), down.dot(error));
      cell.place += Point(x, y) * cv::trace(normal);
      sums.error_and_energy(y / kCell, x / kCell) += cv::Vec2f(
          error.dot(error), source(y, x).dot(source(y, x)) + target(y, x).dot(target(y, x)));
    }
  }
  return sums;
}

}  // namespace

EdgeCue::EdgeCue(const SharedView& view, const cv::Mat1b& object, double blur)
    : shrink_(blur >= 2 ? 2 : 1) {
  // An enlarged image is already soft. The other is softened to match.
  const double source_softness = 0.6 / view.source_from_view.mean_scale();
  const double target_softness = 0.6 / view.target_from_view.mean_scale();
  const auto sigma = [&](double own, double other) {
    return std::sqrt(blur * blur + std::max(0.0, other * other - std::max(own * own, 0.36)));
  };
  source_ = softened(view.source, shrink_, sigma(source_softness, target_softness));
  target_edges_ =
      edge_directions(softened(view.target, shrink_, sigma(target_softness, source_softness)));
  // The outline is an edge too, and half of it lies outside the mask.
  cv::dilate(shrunk(object, shrink_) > 127, object_, cv::Mat(), {-1, -1}, 2);
  cv::erode(shrunk(view.target_seen, shrink_), target_seen_, cv::Mat(), {-1, -1}, 3);
}

EdgeCue::Reading EdgeCue::read(const Warp& within_view) const {
  const Affine view_from_own = resizing(source_.size() * shrink_, source_.size());
  cv::Mat2f points = source_points(within_view, view_from_own, source_.size());
  points = (points - cv::Scalar::all(view_from_own.offset.x)) / shrink_;
  cv::Mat3f source;
  cv::Mat1b object;
  cv::remap(source_, source, points, {}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  cv::remap(object_, object, points, {}, cv::INTER_NEAREST);
  const cv::Mat1b counted(object & target_seen_);
  const int pixels = cv::countNonZero(counted);
  if (pixels == 0) return {};

  const EdgeSums sums = sum_cells(edge_directions(source), target_edges_, counted);
  const cv::Scalar total = cv::sum(sums.error_and_energy);
  Reading reading{.constraints = {},
                  .agreement = total[1] > 0 ? 1 - total[0] / total[1] : 0,
                  .seen = pixels / static_cast<double>(cv::countNonZero(object))};
  // One cell can agree by chance; its neighbourhood seldom does.
  cv::Mat2f around;
  cv::GaussianBlur(sums.error_and_energy, around, {5, 5}, 1.2);
  for (int i = 0; i < std::ssize(sums.cells); ++i) {
    const CellSums& cell = sums.cells[i];
    const double strength = cv::trace(cell.normal);
    if (strength < 0.01) continue;
    const double disagreement = std::min(1.0F, around(i)[0] / around(i)[1]);
    const double trust = std::pow((1 - disagreement) / (disagreement + kLeastDisagreement), 2);
    const Point shift = (cell.normal + 0.02 * strength * cv::Matx22d::eye()).inv() * cell.pull;
    const Point place = view_from_own(cell.place / strength);
    reading.constraints.push_back(
        {place, within_view(place + shift * shrink_ / std::max(1.0, cv::norm(shift) / 2)),
         cell.normal * (kEdgeWeight * trust / (pixels * shrink_ * shrink_))});
  }
  return reading;
}

}  // namespace ads
