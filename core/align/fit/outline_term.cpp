#include "core/align/fit/outline_term.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include <opencv2/imgproc.hpp>

#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {
namespace {

using Sample = OutlineTerm::Sample;

constexpr size_t kSampleSpacing = 4;
constexpr size_t kShortestOutline = 20;

std::vector<Sample> outline_samples(const cv::Mat1b& mask, const cv::Mat1b& usable,
                                    const cv::Mat1b& wanted, const Affine& frame_from_view) {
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
      samples.push_back({frame_from_view(Point(x, y)) + frame_from_view.linear * onwards, normal,
                         wanted(y, x) != 0});
    }
  }
  return samples;
}

// Where the edge of what is `seen` cuts an object, and a wedge beyond that.
cv::Mat1b where_it_may_go_on(const cv::Mat1b& mask, const cv::Mat1b& seen, bool exact) {
  constexpr double kNearCut = 5;
  cv::Mat1b within;
  // The network's mask often stops a little short of an edge that cuts its object.
  cv::erode(seen, within, cv::Mat(), {-1, -1}, exact ? 1 : 6);
  cv::Mat1b cut((mask > 127) & ~within);
  if (cv::countNonZero(cut) == 0) return cut;
  return cv::Mat1b(depth_within(~cut) < kNearCut + 2 * depth_within(~seen));
}

// For each sample of each side, the index of the other side's nearest. A normal at right angles
// counts as `turn_cost` away.
BySide<std::vector<int>> nearest_samples(const BySide<std::vector<Sample>>& samples,
                                         double turn_cost) {
  const auto rows = by_side([&](Side side) {
    cv::Mat1f all(static_cast<int>(samples[side].size()), 4);
    for (int i = 0; i < all.rows; ++i) {
      const Point normal = samples[side][i].normal * (turn_cost / std::numbers::sqrt2);
      const Point& place = samples[side][i].place;
      all.at<cv::Vec4f>(i) = cv::Vec4d(place.x, place.y, normal.x, normal.y);
    }
    return all;
  });
  auto nearest = by_side([&](Side side) { return std::vector<int>(rows[side].rows); });
  std::vector<float> least_to_target(rows.target.rows, HUGE_VALF);
  for (int i = 0; i < rows.source.rows; ++i) {
    const cv::Vec4f own(rows.source[i]);
    float least = HUGE_VALF;
    for (int j = 0; j < rows.target.rows; ++j) {
      const float* other = rows.target[j];
      const float cost = cv::normL2Sqr<float, float>(own.val, other, 4);
      if (cost < least) std::tie(least, nearest.source[i]) = std::pair(cost, j);
      if (cost < least_to_target[j])
        std::tie(least_to_target[j], nearest.target[j]) = std::pair(cost, i);
    }
  }
  return nearest;
}

}  // namespace

OutlineTerm::OutlineTerm(const BySide<Silhouette>& silhouettes, const BySide<Mask>& objects,
                         const HalfwayFrame& frame)
    : exact_(silhouettes.source.exact && silhouettes.target.exact) {
  constexpr int kNearObject = 6;
  const cv::Point margin(40, 40);
  const cv::Rect view(cv::Point(frame.box.tl()) - margin, cv::Point(frame.box.br()) + margin);
  const Affine frame_from_view = translation(view.tl());
  cv::Mat1b usable(view.size(), 255);
  cv::Mat1b wanted(view.size(), 0);
  const auto masks = by_side([&](Side side) {
    const auto& [mask, crop, exact] = silhouettes[side];
    const Affine image_from_view = frame.image_from_frame[side] * frame_from_view;
    const cv::Mat2f points = source_points({image_from_view}, {}, view.size());
    const cv::Mat1b sampled = mask.sample(points, image_from_view.linear);
    usable &= ~where_it_may_go_on(
        sampled,
        cv::Mat1b(inside(points, mask.image_size()) &
                  inside(transformed_points(crop.image_from_crop.inverse(), points), crop.size())),
        exact);
    if (!objects[side].empty())
      wanted |= objects[side].sample(points, image_from_view.linear) > 127;
    return sampled;
  });
  cv::rectangle(usable, cv::Rect({}, view.size()), 0);
  wanted = dilated_by_square(wanted, kNearObject);
  samples_ = by_side(
      [&](Side side) { return outline_samples(masks[side], usable, wanted, frame_from_view); });
}

TermValue OutlineTerm::value(const LatticeField& field, double reach) const {
  constexpr double kTurnCost = 2;  // In reaches.
  // A short piece of outline has no more say than it would have as a part of two discs.
  constexpr double kLeastSamples = 300;
  if (samples_.source.empty() || samples_.target.empty()) return {};
  auto halfway = samples_;
  for (const Side side : kSides) {
    for (Sample& sample : halfway[side]) sample.place = halfway_point(field, side, sample.place);
  }
  const BySide<std::vector<int>> nearest = nearest_samples(halfway, kTurnCost * reach);
  const double share =
      1 / std::max<double>(kLeastSamples, samples_.source.size() + samples_.target.size());
  // Exact outlines have no outliers, so this much of their cost grows without bound.
  const double firm = exact_ ? 0.3 * share : 0;
  TermValue value;
  // In both directions, so that neither outline can hide a part from the other.
  for (const Side side : kSides) {
    for (int i = 0; i < std::ssize(halfway[side]); ++i) {
      const Sample& own = halfway[side][i];
      if (!own.pulls) continue;
      const Sample& partner = halfway[other(side)][nearest[side][i]];
      const Point apart = sign_of(side) * (own.place - partner.place);
      // Between the samples an outline may slide along the other.
      const cv::Vec2d along(-partner.normal.y, partner.normal.x);
      const double free = std::min(1.0, kSampleSpacing / std::abs(along.dot(apart)));
      const cv::Matx22d across = cv::Matx22d::eye() - free * along * along.t();
      const Point miss = across * apart / reach;
      const double squared = miss.dot(miss);
      const double facing =
          share * (1 - robust_cost(kTurnCost * kTurnCost * (1 - own.normal.dot(partner.normal))));
      value.cost -= facing * (1 - robust_cost(squared));
      value.cost += firm * (std::sqrt(1 + squared) - 1);
      const Point at = (own.place + partner.place) / 2;
      value.constraints.push_back(
          {at, field(at) + apart / 2,
           across * ((facing * robust_weight(squared) + firm / (2 * std::sqrt(1 + squared))) * 4 /
                     (reach * reach))});
    }
  }
  return value;
}

}  // namespace ads
