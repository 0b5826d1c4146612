#pragma once

#include "core/measure/appearance/colour_names.h"

// The colours that an object has, as a person would group them.
namespace ads {

// How much one paint may vary within one picture.
constexpr Shading kOwnShading{0.5F};

// The colours are known on `object` alone.
struct ColourPicture {
  cv::Mat3b rgb;
  cv::Mat3f oklab;
  cv::Mat1b names;
  cv::Mat1b object;
};

ColourPicture colour_picture(const cv::Mat3b& rgb, const cv::Mat1b& object);

// `holds` takes a pixel's index.
template <typename Test>
cv::Mat1b pixels_where(const cv::Mat1b& among, const Test& holds) {
  cv::Mat1b result(among.size(), 0);
  for (int i = 0; i < among.size().area(); ++i) {
    if (among(i) != 0 && holds(i)) result(i) = 255;
  }
  return result;
}

// A colour as it is shown, and the pixels that have it in light or in shade.
struct Paint {
  BasicColour basic;
  cv::Vec3b rgb;
  Oklab oklab;
  cv::Mat1b pixels;
};

// `among` is not all 0, and lies on the picture's object.
Paint commonest_paint(const ColourPicture& picture, const cv::Mat1b& among);

// The share of the picture's object that has about that colour.
double share_in_paint(const ColourPicture& picture, const Paint& paint);

// One paint in place of another.
struct Repainting {
  Paint from;
  Paint to;
  cv::Mat1b region;
  cv::Mat1b changed;  // Those of its pixels that differ.
};

}  // namespace ads
