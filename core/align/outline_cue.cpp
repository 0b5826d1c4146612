#include "core/align/outline_cue.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

using Sample = OutlineCue::Sample;

constexpr size_t kSpacing = 3;
// A partner whose normal is at right angles counts as this many reaches away.
constexpr double kTurnCost = 1.5;

std::vector<Sample> outline_samples(const cv::Mat1b& mask, const cv::Mat1b& seen) {
  cv::Mat1b usable;
  cv::erode(seen, usable, cv::Mat(), {-1, -1}, 4, cv::BORDER_CONSTANT, 0);
  cv::Mat1f level = mask;
  cv::GaussianBlur(level, level, {}, 1.0);
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(level > 127.5, contours, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
  std::vector<Sample> samples;
  for (const std::vector<cv::Point>& contour : contours) {
    for (size_t i = 0; contour.size() >= 20 && i < contour.size(); i += kSpacing) {
      const auto [x, y] = contour[i];
      if (usable(y, x) == 0) continue;
      const Point outwards(level(y, x - 1) - level(y, x + 1), level(y - 1, x) - level(y + 1, x));
      const double slope = cv::norm(outwards) / 2;
      if (slope < 2) continue;
      // On to where the mask crosses one half.
      const Point normal = outwards / (2 * slope);
      samples.push_back(
          {Point(x, y) + normal * std::min(1.0, (level(y, x) - 127.5) / slope), normal});
    }
  }
  return samples;
}

// The squared distance between two samples, in reaches.
double mismatch(const Sample& a, const Sample& b, double reach) {
  const Point apart = (a.place - b.place) / reach;
  return apart.dot(apart) + kTurnCost * kTurnCost * (1 - a.normal.dot(b.normal));
}

size_t nearest(const Sample& sample, const std::vector<Sample>& among, double reach) {
  size_t best = 0;
  double least = HUGE_VAL;
  for (size_t i = 0; i < among.size(); ++i) {
    if (const double cost = mismatch(sample, among[i], reach); cost < least) {
      least = cost;
      best = i;
    }
  }
  return best;
}

}  // namespace

OutlineCue::OutlineCue(const cv::Mat1b& source, const cv::Mat1b& target,
                       const cv::Mat1b& target_seen)
    : source_(outline_samples(source, target_seen)),
      target_(outline_samples(target, target_seen)) {}

std::vector<Constraint> OutlineCue::read(const Warp& within_view, double reach) const {
  if (source_.empty() || target_.empty()) return {};
  std::vector<Sample> warped;
  warped.reserve(target_.size());
  for (const Sample& sample : target_) {
    const Point normal = within_view.jacobian(sample.place).inv().t() * sample.normal;
    warped.push_back({within_view(sample.place), normal / std::max(cv::norm(normal), 1e-9)});
  }

  std::vector<Constraint> constraints;
  const auto count = static_cast<double>(source_.size() + target_.size());
  const auto join = [&](size_t in_source, size_t in_target) {
    const Sample& s = source_[in_source];
    const Sample& t = warped[in_target];
    const cv::Vec2d n = cv::normalize(cv::Vec2d(s.normal + t.normal));
    const double weight = std::pow(1 + mismatch(s, t, reach), -2) / count;
    constraints.push_back({target_[in_target].place, s.place, weight * n * n.t()});
  };
  // In both directions, so that neither outline can hide a part from the other.
  for (size_t i = 0; i < source_.size(); ++i) join(i, nearest(source_[i], warped, reach));
  for (size_t i = 0; i < warped.size(); ++i) join(nearest(warped[i], source_, reach), i);
  return constraints;
}

}  // namespace ads
