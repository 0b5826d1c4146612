#pragma once

#include <opencv2/core.hpp>

namespace ads {

// A decoded picture, upright and in sRGB. Copies share their pixels, which nothing modifies.
struct Image {
  cv::Mat3b rgb;         // Transparent parts show a plain light grey, never their hidden colour.
  cv::Mat1b alpha = {};  // Empty where every pixel is opaque.

  cv::Size size() const { return rgb.size(); }
  bool empty() const { return rgb.empty(); }
};

}  // namespace ads
