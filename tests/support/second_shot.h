#pragma once

#include <array>

#include "core/geometry/affine.h"

// Second photographs of one object, under other light and with known flaws.
namespace ads::test {

enum class Flaw {
  none,
  scratch,
  hairline,
  spot,
  stain,
  discoloured,
  sticker,
  erased,
  dent,
  chip,
  lump
};
inline constexpr std::array kFlawNames{"none",  "scratch",     "hairline", "spot",
                                       "stain", "discoloured", "sticker",  "erased",
                                       "dent",  "chip",        "lump"};

struct Shot {
  cv::Mat3b rgb;
  cv::Rect2d flaw = {};  // Empty for none.
};

// One small flaw at a random place of `object`, where it shows.
Shot with_flaw(const cv::Mat3b& rgb, const cv::Mat1b& object, Flaw flaw, cv::RNG& random);

// Another exposure and white balance, and a soft shadow.
cv::Mat3b in_other_light(const cv::Mat3b& rgb, cv::RNG& random);

// Turned and shifted a little, with a sensor's noise, and saved as a JPEG.
Shot shot_again(const Shot& shot, cv::RNG& random);

}  // namespace ads::test
