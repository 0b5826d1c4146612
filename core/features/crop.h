#pragma once

#include "core/geometry/affine.h"

namespace ads {

// How many patches the network gets of a whole scene, and of an object close up.
constexpr int kScenePatches = 224;
constexpr int kCloseUpPatches = 272;
// A box that is longer than this many times its width is squeezed.
constexpr double kLongestCrop = 6;

// A part of an image, as a whole number of patches for the network.
struct Crop {
  cv::Size grid;
  Affine image_from_crop;

  cv::Size size() const;
  // Of any number of cells that span the crop.
  Affine image_from_cells(cv::Size cells) const;
  // Patch (x, y) has its centre at the point (x, y).
  Affine image_from_grid() const;
  // The smallest upright box of the image that holds it.
  cv::Rect2d box() const;
};

// About `patches` patches that cover `box` exactly, as nearly square as whole numbers allow.
Crop crop_of(const cv::Rect2d& box, double patches);

// Likewise, but what lies turned clockwise by `quarters` in the image is upright in it.
Crop turned_crop(const cv::Rect2d& box, double patches, int quarters);

// `object` with some context around it, within the image.
cv::Rect2d with_margin(const cv::Rect2d& object, cv::Size image);

}  // namespace ads
