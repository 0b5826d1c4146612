#pragma once

#include <memory>

#include <QColorSpace>

#include <opencv2/core.hpp>

namespace ads {

// Converts the pixels of one picture to sRGB, through its RGB, grey or CMYK profile if it has one.
class SrgbConverter {
 public:
  // `type` is CV_8UC3 or CV_16UC3 for RGB and grey, or CV_8UC4 for CMYK with 255 as no ink.
  SrgbConverter(const QColorSpace& space, int type);

  cv::Mat3b operator()(const cv::Mat& pixels) const;

 private:
  std::shared_ptr<void> transform_;
};

}  // namespace ads
