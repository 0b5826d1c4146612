#pragma once

#include "core/image/raw_image.h"

// How far an image's values reach, apart from hot pixels.
namespace ads {

// Filters and generators go about this far beyond black and white, as a share of the range.
constexpr double kOvershoot = 0.1;

// Whether more than a few pixels lie outside that range: over 1% of them, or a patch of 6×6.
bool leaves_range(const cv::Mat& values, double low, double high);

// 0 if `raw` states its range. Else the first of 255, 1023, 4095 and so on that its values do not
// leave, or 1 for floats that keep to that but for highlights.
double least_white(const RawImage& raw);

}  // namespace ads
