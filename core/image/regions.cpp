#include "core/image/regions.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

namespace ads {

cv::Mat1f depth_within(const cv::Mat1b& region) {
  cv::Mat1f depth;
  cv::distanceTransform(region, depth, cv::DIST_L2, cv::DIST_MASK_3);
  return depth;
}

cv::Mat1b dilated(const cv::Mat1b& region, double radius) {
  return depth_within(cv::Mat1b(~region)) <= radius;
}

cv::Mat1b dilated_by_square(const cv::Mat1b& region, double reach) {
  const int side = 2 * std::max(1, cvRound(reach)) + 1;
  cv::Mat1b result;
  cv::dilate(region, result, cv::Mat1b(side, side, 1));
  return result;
}

cv::Mat1b eroded(const cv::Mat1b& region, double radius) {
  return depth_within(region) > radius;
}

cv::Mat1b opening(const cv::Mat1b& region, double radius) {
  return cv::Mat1b(dilated(eroded(region, radius), radius + 1) & region);
}

std::vector<cv::Mat1b> components_of(const cv::Mat1b& region, double least_area) {
  cv::Mat1i labels;
  cv::Mat1i stats;
  cv::Mat centres;
  const int count = cv::connectedComponentsWithStats(region, labels, stats, centres);
  std::vector<std::pair<int, int>> large;
  for (int label = 1; label < count; ++label) {
    const int area = stats(label, cv::CC_STAT_AREA);
    if (area >= least_area) large.emplace_back(area, label);
  }
  std::ranges::sort(large, std::greater());
  std::vector<cv::Mat1b> components;
  components.reserve(large.size());
  for (const auto& [area, label] : large) components.emplace_back(labels == label);
  return components;
}

Point region_centroid(const cv::Mat1b& region) {
  const cv::Moments m = cv::moments(region, true);
  return Point(m.m10, m.m01) / std::max(1.0, m.m00);
}

double region_radius(const cv::Mat1b& region) {
  const cv::Moments m = cv::moments(region, true);
  return std::sqrt((m.mu20 + m.mu02) / m.m00);
}

double covered_share(const cv::Mat1b& region, const cv::Mat1b& whole) {
  return cv::mean(region, whole)[0] / 255;
}

}  // namespace ads
