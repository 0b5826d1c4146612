#pragma once

#include <QString>

#include "core/image/image.h"
#include "core/image/mask.h"

namespace ads {

// What makes stored pixels upright.
struct Orientation {
  int exif = 1;  // Any number but 2 to 8 leaves them as they are.

  bool changes_anything() const { return exif >= 2 && exif <= 8; }
  QString text() const;  // Such as "a half turn".

  cv::Size upright(cv::Size stored) const;
  cv::Mat upright(const cv::Mat& stored) const;
  // Puts `strip`, the stored rows from `top` on, where they belong in the upright `whole`.
  void place(const cv::Mat& strip, int top, cv::Mat& whole) const;
};

// From a block of EXIF data, with or without the "Exif" before it.
Orientation exif_orientation(QByteArrayView block);

// From left to right.
Image mirrored(const Image& image);
Mask mirrored(const Mask& mask);

}  // namespace ads
