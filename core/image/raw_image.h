#pragma once

#include <vector>

#include <QStringList>

#include "core/image/colour.h"
#include "core/image/orientation.h"

namespace ads {

// A file's own values, upright, with what it says of their meaning. An image is made of them by
// their colours, and a mask by their numbers.
struct RawImage {
  // CV_8U, CV_16U or CV_32F. One channel is grey or a palette's indices, three are RGB, and four
  // are CMYK with the highest value as no ink.
  cv::Mat values;
  cv::Mat1b alpha = {};
  bool premultiplied = false;
  std::vector<cv::Vec3b> palette = {};  // Empty, or with an entry for every index.
  double white = 0;                     // The value of full light; 0 where the file does not say.
  double black = 0;                     // That of none.
  bool inverted = false;                // Grey in which 0 is white.
  ColourProfile profile = {};
  Orientation orientation = {};  // What has been applied.
  QStringList warnings = {};
  cv::Size2d density = {};  // Pixels to any length, along the stored rows and columns; or empty.
};

}  // namespace ads
