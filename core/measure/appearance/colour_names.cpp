#include "core/measure/appearance/colour_names.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/measure/appearance/light.h"

namespace ads {
namespace {

// Hue is in degrees. Saturation is chroma over lightness, which a dimmer lamp leaves as it is.
struct PolarColour {
  float lightness;
  float chroma;
  float hue;
  float saturation;

  explicit PolarColour(const Oklab& colour)
      : lightness(colour[0]),
        chroma(std::sqrt(colour[1] * colour[1] + colour[2] * colour[2])),
        hue(cv::fastAtan2(colour[2], colour[1])),
        saturation(chroma / (lightness + 1e-3F)) {}
};

// Up to a hue, the first rule that a colour meets gives its name.
struct NamingRule {
  float up_to_hue;
  float least_lightness;
  float least_saturation;
  float most_saturation;
  BasicColour name;
};

using enum BasicColour;
constexpr std::array<NamingRule, 25> kNamingRules{
    {{12, 0.6F, 0, 0.34F, pink},     {12, 0, 0, 9, red},
     {30, 0.62F, 0, 0.21F, pink},    {30, 0, 0.13F, 9, red},
     {30, 0, 0, 9, brown},           {40, 0.68F, 0, 0.21F, pink},
     {40, 0.5F, 0.15F, 9, red},      {40, 0, 0.21F, 9, red},
     {40, 0, 0, 9, brown},           {72, 0.6F, 0.14F, 9, orange},
     {72, 0.52F, 0.222F, 9, orange}, {72, 0, 0, 9, brown},
     {88, 0.58F, 0.13F, 9, yellow},  {88, 0, 0, 9, brown},
     {100, 0.52F, 0.09F, 9, yellow}, {100, 0, 0, 9, brown},
     {114, 0.52F, 0, 9, yellow},     {200, 0, 0, 9, green},
     {288, 0, 0, 9, blue},           {322, 0, 0, 9, purple},
     {350, 0.55F, 0, 9, pink},       {350, 0, 0, 9, purple},
     {361, 0.52F, 0, 9, pink},       {361, 0, 0.15F, 9, red},
     {361, 0, 0, 9, purple}}};

}  // namespace

Oklab oklab_of(const cv::Vec3b& rgb) {
  static const cv::Matx33f kCones(0.412221F, 0.536333F, 0.051446F, 0.211903F, 0.680700F, 0.107397F,
                                  0.088302F, 0.281719F, 0.629979F);
  static const cv::Matx33f kOpponents(0.210454F, 0.793618F, -0.004072F, 1.977998F, -2.428592F,
                                      0.450594F, 0.025904F, 0.782772F, -0.808676F);
  const cv::Vec3f cones =
      kCones * cv::Vec3f(linear_light(rgb[0]), linear_light(rgb[1]), linear_light(rgb[2]));
  return kOpponents *
         cv::Vec3f(cv::cubeRoot(cones[0]), cv::cubeRoot(cones[1]), cv::cubeRoot(cones[2]));
}

cv::Mat3f oklab_of(const cv::Mat3b& rgb, const cv::Mat1b& where) {
  cv::Mat3f result(rgb.size(), Oklab());
  for (int y = 0; y < rgb.rows; ++y) {
    for (int x = 0; x < rgb.cols; ++x) {
      if (where(y, x) != 0) result(y, x) = oklab_of(rgb(y, x));
    }
  }
  return result;
}

Oklab mean_oklab(const cv::Mat3b& rgb, const cv::Mat1b& where) {
  const cv::Scalar mean = cv::mean(rgb, where);
  return oklab_of(cv::Vec3b(cv::Vec3d(mean[0], mean[1], mean[2])));
}

BasicColour basic_colour(const Oklab& colour) {
  const PolarColour c(colour);
  // Lamps run from warm to cool, and the eye discounts a cast of either.
  const bool is_cast = (c.hue > 55 && c.hue < 115) || (c.hue > 215 && c.hue < 290);
  const bool is_sky_on_black = is_cast && c.hue > 180 && c.chroma < 0.045F;
  if (c.lightness < 0.2F || (c.lightness < 0.35F && (c.chroma < 0.03F || is_sky_on_black)))
    return black;
  if (c.saturation < (is_cast ? 0.065F : 0.05F)) return c.lightness > 0.74F ? white : grey;
  for (const NamingRule& rule : kNamingRules) {
    if (c.hue < rule.up_to_hue && c.lightness >= rule.least_lightness &&
        c.saturation >= rule.least_saturation && c.saturation < rule.most_saturation)
      return rule.name;
  }
  return grey;
}

QString colour_name(BasicColour colour) {
  return std::array{"black", "grey", "white",  "red",  "orange", "yellow",
                    "green", "blue", "purple", "pink", "brown"}
      .at(static_cast<size_t>(colour));
}

QString shade_name(const Oklab& colour, BasicColour basic) {
  const PolarColour c(colour);
  QString name = colour_name(basic);
  if (basic == white && c.lightness < 0.8F) return "greyish white";
  if (basic == black || basic == white || basic == orange || basic == pink) return name;
  if ((basic == green || basic == blue) && c.hue > 178 && c.hue < 226)
    return c.lightness > 0.7F ? "turquoise" : "teal";
  if (basic == brown && c.lightness > 0.68F) return "beige";
  if (basic == yellow) return c.lightness < 0.66F ? "dark yellow" : name;
  if (basic == green && c.hue < 118) return "olive green";
  if (c.lightness < (basic == grey ? 0.45F : basic == brown ? 0.33F : 0.4F)) return "dark " + name;
  if (c.lightness > (basic == grey ? 0.66F : basic == brown ? 0.57F : 0.74F))
    return "light " + name;
  return name;
}

cv::Vec2f chromaticity(const Oklab& colour) {
  constexpr float kNoiseInBlack = 0.15F;
  return cv::Vec2f(colour[1], colour[2]) / (colour[0] + kNoiseInBlack);
}

float paint_distance(const Oklab& a, const Oklab& b, const Shading& shading) {
  // Blacks differ by their sheen, and whites by their shade.
  const auto tone_of = [](const Oklab& colour) { return std::clamp(colour[0], 0.3F, 0.88F); };
  const cv::Vec2f from = chromaticity(a) / shading.hue;
  const cv::Vec2f to = chromaticity(b) / shading.hue;
  const float fuller = std::sqrt(to.dot(to)) - std::sqrt(from.dot(from));
  const float hue_squared = std::max(0.F, (to - from).dot(to - from) - fuller * fuller);
  const float saturation = fuller / shading.sheen;
  const float tone = std::log(tone_of(a) / tone_of(b)) / shading.tone;
  return std::sqrt(hue_squared + saturation * saturation + tone * tone);
}

}  // namespace ads
