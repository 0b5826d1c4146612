#pragma once

#include <vector>

#include "core/geometry/affine.h"

namespace ads {

// A picture with its halvings, so that showing it takes the same time whatever its size.
class Photo {
 public:
  Photo() = default;
  explicit Photo(const cv::Mat3b& rgb);

  bool empty() const { return levels_.empty(); }
  cv::Size size() const { return empty() ? cv::Size() : levels_.front().size(); }
  bool shares_pixels_with(const Photo& other) const {
    return size() == other.size() &&
           (empty() || levels_.front().data == other.levels_.front().data);
  }

  // Smooth and free of aliasing; see resample().
  cv::Mat3b sample(const cv::Mat2f& points, const cv::Matx22d& photo_from_result) const;
  // Several times faster and a little softer, for a result `shrink` times smaller.
  cv::Mat3b sample_quickly(const cv::Mat2f& points, double shrink) const;
  // The photograph's own pixels, as squares.
  cv::Mat3b sample_nearest(const cv::Mat2f& points) const;

 private:
  const cv::Mat3b& level_for(double shrink) const;

  std::vector<cv::Mat3b> levels_;
};

}  // namespace ads
