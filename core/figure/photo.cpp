#include "core/figure/photo.h"

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"

namespace ads {

Photo::Photo(const cv::Mat3b& rgb) {
  constexpr int kSmallEnough = 128;
  if (rgb.empty()) return;
  levels_.push_back(rgb);
  while (std::max(levels_.back().cols, levels_.back().rows) > kSmallEnough) {
    const cv::Mat3b& last = levels_.back();
    cv::Mat3b half;
    cv::resize(last, half, {(last.cols + 1) / 2, (last.rows + 1) / 2}, 0, 0, cv::INTER_AREA);
    levels_.push_back(half);
  }
}

const cv::Mat3b& Photo::level_for(double shrink) const {
  size_t level = 0;
  while (level + 1 < levels_.size() && shrink >= (2 << level)) ++level;
  return levels_[level];
}

cv::Mat3b Photo::sample(const cv::Mat2f& points, const cv::Matx22d& photo_from_result) const {
  // A finer halving than the result needs, so that the filter and not the halving sets its look.
  const cv::Mat3b& level = level_for(Affine{photo_from_result, {}}.mean_scale() / 1.5);
  const Affine level_from_photo = resizing(level.size(), size());
  return resample(level, transformed_points(level_from_photo, points),
                  level_from_photo.linear * photo_from_result);
}

cv::Mat3b Photo::sample_quickly(const cv::Mat2f& points, double shrink) const {
  // What is left to shrink lies between 0.75 and 1.5, where interpolation alone hardly aliases.
  const cv::Mat3b& level = level_for(shrink / 0.75);
  cv::Mat3b result;
  cv::remap(level, result, transformed_points(resizing(level.size(), size()), points),
            cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  return result;
}

cv::Mat3b Photo::sample_nearest(const cv::Mat2f& points) const {
  cv::Mat3b result;
  cv::remap(levels_.front(), result, points, cv::noArray(), cv::INTER_NEAREST,
            cv::BORDER_REPLICATE);
  return result;
}

}  // namespace ads
