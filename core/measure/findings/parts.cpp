#include "core/measure/findings/parts.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/image/regions.h"

namespace ads {
namespace {

void add_limbs(std::vector<ObjectPart>& parts, const cv::Mat1b& silhouette, double thickness) {
  constexpr double kLeastArea = 0.012;
  constexpr double kMostArea = 0.45;
  constexpr double kLeastReach = 0.12;  // Less is a corner of the body.
  const double area = cv::countNonZero(silhouette);
  const cv::Mat1f from_body = depth_within(cv::Mat1b(~body_of(silhouette, thickness)));
  for (const cv::Mat1b& limb :
       components_of(cv::Mat1b(silhouette & (from_body > 1)), kLeastArea * area)) {
    const cv::Mat1b contact(limb & (from_body < 3));
    if (cv::countNonZero(contact) > 0 && cv::countNonZero(limb) < kMostArea * area &&
        cv::norm(from_body, cv::NORM_INF, limb) > kLeastReach * std::sqrt(area))
      parts.push_back({region_centroid(contact), region_centroid(limb), limb});
  }
}

}  // namespace

bool ObjectPart::contains(Point p) const {
  if (limb.empty()) return outwards.dot(p - joint) > 0;
  return cv::Point(p).inside({{}, limb.size()}) && limb(cv::Point(p)) != 0;
}

cv::Mat1b ObjectPart::pixels_within(const cv::Mat1b& silhouette) const {
  cv::Mat1b pixels = silhouette.clone();
  for (int y = 0; y < pixels.rows; ++y) {
    for (int x = 0; x < pixels.cols; ++x) {
      if (!contains(Point(x, y))) pixels(y, x) = 0;
    }
  }
  return pixels;
}

cv::Mat1b body_of(const cv::Mat1b& silhouette, double thickness) {
  return opening(silhouette, thickness * cv::norm(depth_within(silhouette), cv::NORM_INF));
}

std::vector<Point> even_sample(const cv::Mat1b& silhouette) {
  const int step = std::max(1, cvRound(std::sqrt(cv::countNonZero(silhouette) / 1000.0)));
  std::vector<Point> points;
  for (int y = 0; y < silhouette.rows; y += step) {
    for (int x = 0; x < silhouette.cols; x += step) {
      if (silhouette(y, x) != 0) points.emplace_back(x, y);
    }
  }
  return points;
}

std::vector<ObjectPart> candidate_parts(const cv::Mat1b& silhouette) {
  constexpr int kDirections = 16;
  constexpr size_t kLeastPoints = 100;
  std::vector<Point> points = even_sample(silhouette);
  if (points.size() < kLeastPoints) return {};
  std::vector<ObjectPart> parts;
  for (const double thickness : {0.35, 0.65}) add_limbs(parts, silhouette, thickness);
  const auto count = static_cast<double>(points.size());
  for (int i = 0; i < kDirections; ++i) {
    const Point outwards = rotation(360.0 * i / kDirections)({1, 0});
    std::ranges::sort(points, std::greater(), [&](Point p) { return outwards.dot(p); });
    for (const double share : {0.08, 0.14, 0.21, 0.29, 0.38}) {
      const auto cut = points.begin() + cvFloor(share * count);
      const int beside = cvCeil(0.025 * count);
      parts.push_back({std::accumulate(cut - beside, cut + beside, Point()) / (2 * beside),
                       std::accumulate(points.begin(), cut, Point()) / (share * count),
                       {},
                       outwards});
    }
  }
  return parts;
}

}  // namespace ads
