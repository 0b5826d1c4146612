#include "core/figure/photo.h"

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"

namespace ads {

Photo::Photo(const cv::Mat3b& rgb) {
  constexpr int kSmallEnough = 1024;
  if (rgb.empty()) return;
  levels_.push_back(rgb);
  while (std::max(levels_.back().cols, levels_.back().rows) > kSmallEnough) {
    const cv::Mat3b& last = levels_.back();
    cv::Mat3b half;
    cv::resize(last, half, {(last.cols + 1) / 2, (last.rows + 1) / 2}, 0, 0, cv::INTER_AREA);
    levels_.push_back(half);
  }
}

cv::Mat3b Photo::sample(const cv::Mat2f& points, const cv::Matx22d& photo_from_result) const {
  const double shrink = Affine{photo_from_result, {}}.mean_scale();
  size_t level = 0;
  while (level + 1 < levels_.size() && shrink >= (2 << level)) ++level;

  const Affine a = resizing(levels_[level].size(), size());
  cv::Mat2f in_level;
  cv::transform(points, in_level,
                cv::Matx23d(a.linear(0, 0), 0, a.offset.x, 0, a.linear(1, 1), a.offset.y));
  return resample(levels_[level], in_level, a.linear * photo_from_result);
}

cv::Mat3b Photo::sample_nearest(const cv::Mat2f& points) const {
  cv::Mat3b result;
  cv::remap(levels_.front(), result, points, cv::noArray(), cv::INTER_NEAREST,
            cv::BORDER_REPLICATE);
  return result;
}

}  // namespace ads
