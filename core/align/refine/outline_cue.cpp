#include "core/align/refine/outline_cue.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"

namespace ads {
namespace {

using Sample = OutlineCue::Sample;

constexpr size_t kSampleSpacing = 3;
constexpr size_t kShortestOutline = 20;
constexpr int kNearObject = 6;
constexpr double kSamplesOfTwoDiscs = 400;
// A partner whose normal is at right angles counts as this many reaches away.
constexpr double kTurnCost = 1.5;

std::vector<Sample> outline_samples(const cv::Mat1b& mask, const cv::Mat1b& usable,
                                    const Affine& frame_from_view) {
  cv::Mat1f level = mask;
  cv::GaussianBlur(level, level, {}, 1.0);
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(level > 127.5, contours, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
  std::vector<Sample> samples;
  for (const std::vector<cv::Point>& contour : contours) {
    for (size_t i = 0; contour.size() >= kShortestOutline && i < contour.size();
         i += kSampleSpacing) {
      const auto [x, y] = contour[i];
      if (usable(y, x) == 0) continue;
      const Point outwards(level(y, x - 1) - level(y, x + 1), level(y - 1, x) - level(y + 1, x));
      const double slope = cv::norm(outwards) / 2;
      if (slope < 2) continue;
      // On to where the mask crosses one half.
      const Point normal = outwards / (2 * slope);
      const Point onwards = normal * std::min(1.0, (level(y, x) - 127.5) / slope);
      samples.push_back({frame_from_view(Point(x, y)) + frame_from_view.linear * onwards, normal});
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

OutlineCue::OutlineCue(const BySide<Silhouette>& silhouettes, const BySide<Mask>& objects,
                       const HalfwayFrame& frame, double resolution)
    : least_count_(kSamplesOfTwoDiscs * resolution) {
  const auto pixels = [&](double length) { return cvRound(length * resolution); };
  const cv::Point margin(pixels(24), pixels(24));
  const cv::Rect view(cv::Point(frame.box.tl() * resolution) - margin,
                      cv::Point(frame.box.br() * resolution) + margin);
  const Affine frame_from_view = scaling(1 / resolution, 1 / resolution) * translation(view.tl());
  cv::Mat1b usable(view.size(), 255);
  cv::Mat1b wanted(view.size(), 0);
  const auto masks = by_side([&](Side side) {
    const auto& [mask, crop] = silhouettes[side];
    const Affine image_from_view = frame.image_from_frame[side] * frame_from_view;
    const cv::Mat2f points = source_points({image_from_view}, {}, view.size());
    usable &= inside(points, mask.image_size()) &
              inside(transformed_points(crop.image_from_crop.inverse(), points), crop.size());
    if (!objects[side].empty())
      wanted |= objects[side].sample(points, image_from_view.linear) > 127;
    return mask.sample(points, image_from_view.linear);
  });
  overlap_ = ads::overlap(cv::Mat1b(masks.source & usable), cv::Mat1b(masks.target & usable));
  cv::erode(usable, usable, cv::Mat(), {-1, -1}, pixels(4), cv::BORDER_CONSTANT, 0);
  cv::dilate(wanted, wanted, cv::Mat(), {-1, -1}, pixels(kNearObject));
  usable &= wanted;
  samples_ =
      by_side([&](Side side) { return outline_samples(masks[side], usable, frame_from_view); });
}

std::vector<Constraint> OutlineCue::constraints(const LatticeField& field, double reach) const {
  if (samples_.source.empty() || samples_.target.empty()) return {};
  auto halfway = samples_;
  for (const Side side : kSides) {
    for (Sample& sample : halfway[side]) sample.place = halfway_point(field, side, sample.place);
  }
  // In both directions, so that neither outline can hide a part from the other.
  const double count =
      std::max(least_count_, static_cast<double>(samples_.source.size() + samples_.target.size()));
  std::vector<Constraint> result;
  for (const Side side : kSides) {
    for (size_t i = 0; i < halfway[side].size(); ++i) {
      BySide<size_t> pair;
      pair[side] = i;
      pair[other(side)] = nearest(halfway[side][i], halfway[other(side)], reach);
      const Sample& s = halfway.source[pair.source];
      const Sample& t = halfway.target[pair.target];
      const cv::Vec2d n = cv::normalize(cv::Vec2d(s.normal + t.normal));
      const double weight = std::pow(1 + mismatch(s, t, reach), -2) / count;
      result.push_back(joining(samples_.source[pair.source].place,
                               samples_.target[pair.target].place, weight * n * n.t()));
    }
  }
  return result;
}

}  // namespace ads
