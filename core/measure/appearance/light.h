#pragma once

#include "core/geometry/affine.h"

namespace ads {

// Gains are natural logarithms, of linear light. Lengths are in cells.
struct LightOptions {
  double cells_across = 64;  // Along the side of a square of the object's area.
  // A white balance moves red against blue, and green only a little against both. Beyond these it
  // counts less and less, and at `fading` times as much it is all paint.
  double most_warmth = 0.85;
  double most_tint = 0.16;
  double fading = 1.5;
  // A cell whose hue is off by this much, in sRGB values from 0 to 1, says nothing of the light.
  double hue_tolerance = 0.05;
  // The field starts as a running median, which follows a shadow's edge and passes over a stain.
  int median_reach = 8;
  // It then follows what is left this closely, except where that is `outlier` times the usual.
  double smoothing = 1.4;
  double outlier = 6;
  double least_outlier = 0.12;
  double most_shadow = 2;  // How far the field may stray from its median. More is paint.
};

// The gains that take one picture's light to another's.
struct Light {
  cv::Vec3f balance = cv::Vec3f::all(1);
  cv::Mat1f log_brightness = cv::Mat1f(1, 1, 0.0F);
  Affine cells_from_pixels = {};

  // The same, for pictures on another grid.
  Light on(const Affine& pixels_from_grid) const;
  cv::Mat1f log_brightness_at(cv::Size pixels) const;
};

// From 0 to 1, for an sRGB value.
float linear_light(uchar value);

// Of two aligned pictures, judged `where` is not 0. `size` is the root of the object's area there.
Light fit_light(const cv::Mat3b& source, const cv::Mat3b& target, const cv::Mat1b& where,
                double size, const LightOptions& options = {});

// `source` in the target's light. A clipped channel may have been any brighter, so it rises to the
// target's.
cv::Mat3b relit(const cv::Mat3b& source, const cv::Mat3b& target, const Light& light);

}  // namespace ads
