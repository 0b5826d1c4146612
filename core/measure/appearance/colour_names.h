#pragma once

#include <QString>

#include <opencv2/core.hpp>

namespace ads {

// Lightness from 0 to 1, then the green-red and blue-yellow axes (Ottosson, 2020).
using Oklab = cv::Vec3f;
Oklab oklab_of(const cv::Vec3b& rgb);
cv::Mat3f oklab_of(const cv::Mat3b& rgb, const cv::Mat1b& where);
Oklab mean_oklab(const cv::Mat3b& rgb, const cv::Mat1b& where);  // Of the mean sRGB colour.

// Berlin and Kay's basic colour terms.
enum class BasicColour {
  black,
  grey,
  white,
  red,
  orange,
  yellow,
  green,
  blue,
  purple,
  pink,
  brown
};
constexpr int kBasicColours = 11;

BasicColour basic_colour(const Oklab& colour);
QString colour_name(BasicColour colour);

// A closer word for a shade of that basic colour, such as "teal" or "dark green".
QString shade_name(const Oklab& colour, BasicColour basic);

// What a paint keeps in any light: its hue and saturation, as a vector.
cv::Vec2f chromaticity(const Oklab& colour);

// How much one paint may vary with the light that falls on it.
struct Shading {
  float tone = 0.42F;  // The natural logarithm of a ratio of lightness.
  float sheen = 1;     // How many times more its saturation may vary than its hue.
  float hue = 0.065F;  // A distance of chromaticity.
};

// From 1, two colours are of different paints.
float paint_distance(const Oklab& a, const Oklab& b, const Shading& shading);

}  // namespace ads
