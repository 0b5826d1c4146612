#pragma once

#include <QImage>

#include "core/image/image.h"
#include "core/image/mask.h"

namespace ads {

// What makes stored pixels upright: first the flips, then an exchange of rows and columns.
struct Orientation {
  bool flips_x = false;
  bool flips_y = false;
  bool transposes = false;

  cv::Size upright(cv::Size stored) const;
  QImage upright(const QImage& stored) const;
  // Puts `strip`, the stored rows from `top` on, where they belong in the upright `whole`.
  void place(const cv::Mat& strip, int top, cv::Mat& whole) const;
};

// From the EXIF data of a JPEG, PNG or WebP `file`.
Orientation orientation_of(const QByteArray& file);

// From left to right.
Image mirrored(const Image& image);
Mask mirrored(const Mask& mask);

}  // namespace ads
