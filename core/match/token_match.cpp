#include "core/match/token_match.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

constexpr double kCentring = 0.7;
constexpr double kGlobalTemperature = 0.05;
constexpr double kLocalTemperature = 0.07;
constexpr float kLeastObject = 0.2;
// The mask may be wrong, so background is an unlikely partner and not an impossible one.
constexpr float kBackgroundOdds = 0.1;
constexpr double kWeightPower = 0.5;

cv::Mat1f unit_rows(const cv::Mat1f& tokens, const cv::Mat1f& origin) {
  cv::Mat1f result(tokens.size());
  for (int i = 0; i < tokens.rows; ++i) cv::normalize(tokens.row(i) - origin, result.row(i));
  return result;
}

struct Peak {
  Point place;  // The mean of the patches around it, weighted by their odds.
  double share;
};

Peak peak_of(const float* odds, const Described& picture) {
  const auto [width, height] = picture.grid;
  const int best = static_cast<int>(std::max_element(odds, odds + width * height) - odds);
  Point sum;
  double total = 1e-30;
  for (int y = std::max(best / width - 1, 0); y <= std::min(best / width + 1, height - 1); ++y) {
    for (int x = std::max(best % width - 1, 0); x <= std::min(best % width + 1, width - 1); ++x) {
      sum += Point(x, y) * odds[y * width + x];
      total += odds[y * width + x];
    }
  }
  return {picture.frame_from_grid(sum / total), total};
}

// Calls visit(patch, weight) for the four patches around a point; none beyond the grid.
template <typename Visit>
void around(Point in_grid, cv::Size grid, const Visit& visit) {
  if (!bounds_of(grid).contains(in_grid)) return;
  const cv::Point corner(cvFloor(in_grid.x), cvFloor(in_grid.y));
  for (int y = corner.y; y <= corner.y + 1; ++y) {
    for (int x = corner.x; x <= corner.x + 1; ++x) {
      visit(std::clamp(y, 0, grid.height - 1) * grid.width + std::clamp(x, 0, grid.width - 1),
            (1 - std::abs(in_grid.x - x)) * (1 - std::abs(in_grid.y - y)));
    }
  }
}

}  // namespace

Point Described::place(int patch) const {
  return frame_from_grid(cv::Point(patch % grid.width, patch / grid.width));
}

cv::Mat1f Described::mean_kind() const {
  cv::Mat1f mean;
  cv::normalize((object.reshape(1, 1) + 1e-4) * kind, mean);
  return mean;
}

Described describe(const Patches& patches, const cv::Mat1b& object, const Affine& frame_from_grid) {
  cv::Mat1f share;
  cv::resize(cv::Mat1f(object) / 255, share, patches.grid, 0, 0, cv::INTER_AREA);
  const cv::Mat1f weights(share.reshape(1, 1) + 1e-3);
  const cv::Mat1f mean(weights * patches.tokens / cv::sum(weights)[0]);
  return {patches.grid,
          frame_from_grid,
          share,
          unit_rows(patches.tokens, cv::Mat1f(kCentring * mean)),
          unit_rows(patches.tokens, cv::Mat1f::zeros(mean.size())),
          cv::Mat1f(patches.gist / cv::norm(patches.gist))};
}

TokenMatcher::TokenMatcher(const Described& source, const Described& target)
    : source_(source), target_(target), similarity_(target.parts * source.parts.t()) {}

std::vector<Match> TokenMatcher::anywhere() const {
  return matches_from(cv::Mat1f((similarity_ - 1) / kGlobalTemperature));
}

std::vector<Match> TokenMatcher::near(const Warp& source_from_target, double reach) const {
  std::vector<Point> in_source(similarity_.cols);
  for (int j = 0; j < similarity_.cols; ++j) in_source[j] = source_.place(j) / reach;
  cv::Mat1f affinity((similarity_ - 1) / kLocalTemperature);
  for (int i = 0; i < affinity.rows; ++i) {
    const Point expected = source_from_target(target_.place(i)) / reach;
    for (int j = 0; j < affinity.cols; ++j) {
      const Point miss = in_source[j] - expected;
      affinity(i, j) -= static_cast<float>(std::min(miss.dot(miss) / 2, 20.0));
    }
  }
  return matches_from(affinity);
}

std::vector<Match> TokenMatcher::matches_from(const cv::Mat1f& affinity) const {
  cv::Mat1f odds;
  cv::exp(affinity, odds);
  odds = odds.mul((target_.object.reshape(1, odds.rows) + kBackgroundOdds) *
                  (source_.object.reshape(1, 1) + kBackgroundOdds));
  // The geometric mean of both softmaxes: a patch that resembles everything wins nothing.
  cv::Mat1f by_row;
  cv::Mat1f by_column;
  cv::reduce(odds, by_row, 1, cv::REDUCE_SUM);
  cv::reduce(odds, by_column, 0, cv::REDUCE_SUM);
  cv::pow(by_row, -0.5, by_row);
  cv::pow(by_column, -0.5, by_column);
  odds = odds.mul(by_row * by_column);
  const cv::Mat1f reversed(odds.t());

  std::vector<Match> matches;
  for (int i = 0; i < odds.rows; ++i) {
    if (target_.object(i) < kLeastObject) continue;
    const Peak peak = peak_of(odds[i], source_);
    matches.push_back(
        {target_.place(i), peak.place, target_.object(i) * std::pow(peak.share, kWeightPower)});
  }
  for (int j = 0; j < odds.cols; ++j) {
    if (source_.object(j) < kLeastObject) continue;
    const Peak peak = peak_of(reversed[j], target_);
    matches.push_back(
        {peak.place, source_.place(j), source_.object(j) * std::pow(peak.share, kWeightPower)});
  }
  return matches;
}

double whole_likeness(const Described& source, const Described& target) {
  return (source.mean_kind().dot(target.mean_kind()) + source.gist.dot(target.gist)) / 2;
}

Likeness likeness_of(const Described& source, const Described& target,
                     const Warp& source_from_target) {
  const Affine grid_from_source = source.frame_from_grid.inverse();
  Likeness sum;
  double total = 1e-9;
  for (int i = 0; i < target.parts.rows; ++i) {
    const double object = target.object(i);
    if (object < kLeastObject) continue;
    total += object;
    around(grid_from_source(source_from_target(target.place(i))), source.grid,
           [&](int j, double weight) {
             sum.parts += object * weight * target.parts.row(i).dot(source.parts.row(j));
             sum.kind += object * weight * target.kind.row(i).dot(source.kind.row(j));
           });
  }
  return {sum.parts / total, sum.kind / total, whole_likeness(source, target)};
}

}  // namespace ads
