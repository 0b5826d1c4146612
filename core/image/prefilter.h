#pragma once

#include <optional>
#include <vector>

#include "core/geometry/affine.h"

namespace ads {

// How an image is filtered before it is sampled, so that fine detail does not alias. It is a plain
// description, which the Python package's loss follows too.
struct Prefilter {
  // The top left `used` pixels, averaged in boxes.
  struct Average {
    cv::Size used;
    cv::Size smaller;
  };

  // The steps, in order.
  cv::Rect part;
  std::vector<Average> averages = {};
  std::optional<Point> sigma = {};  // Of a Gaussian.

  Affine filtered_from_image = {};

  cv::Mat operator()(const cv::Mat& image) const;
};

// For sampling an image of `size` at `points`, as far as `image_from_result` shrinks it.
Prefilter prefilter_for(cv::Size size, const cv::Mat2f& points,
                        const cv::Matx22d& image_from_result);

}  // namespace ads
