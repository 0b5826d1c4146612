#pragma once

#include "core/geometry/affine.h"

namespace ads {

// A photographer's paper sweep, lit from the upper left.
cv::Mat3b paper_sweep(cv::Size size, const cv::Vec3b& wall, const cv::Vec3b& floor);

// Darkens a soft ellipse; `depth` is the share of the light lost at its centre.
void cast_shadow(cv::Mat3b& backdrop, Point centre, cv::Size2d radii, double depth);

// Clouds of colour, at times with stripes or scattered shapes over them.
cv::Mat3b random_backdrop(cv::Size size, cv::RNG& random);

cv::Vec3b random_colour(cv::RNG& random);

}  // namespace ads
