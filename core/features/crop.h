#pragma once

#include "core/geometry/affine.h"

namespace ads {

// How many patches the network gets to find the object, and then to study it.
constexpr int kGlancePatches = 224;
constexpr int kClosePatches = 272;

// A part of an image, as a whole number of patches for the network.
struct Crop {
  cv::Size grid;
  Affine image_from_crop;

  cv::Size size() const;
  // Patch (x, y) has its centre at the point (x, y).
  Affine image_from_grid() const;
};

// About `patches` patches that cover `box` exactly, as nearly square as whole numbers allow.
Crop crop_of(const cv::Rect2d& box, int patches);

// `object` with some context around it, within the image.
cv::Rect2d with_margin(const cv::Rect2d& object, cv::Size image);

}  // namespace ads
