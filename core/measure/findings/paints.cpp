#include "core/measure/findings/paints.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/image/regions.h"

namespace ads {
namespace {

constexpr float kLikePaint = 0.8F;

cv::Vec3b median_colour(const cv::Mat3b& rgb, const cv::Mat1b& where) {
  std::array<std::array<int, 256>, 3> counts{};
  for (int i = 0; i < where.size().area(); ++i) {
    for (int c = 0; c < 3 && where(i) != 0; ++c) ++counts[c][rgb(i)[c]];
  }
  cv::Vec3b median;
  const int half = cv::countNonZero(where) / 2;
  for (int c = 0; c < 3; ++c) {
    for (int below = counts[c][0]; below <= half && median[c] < 255;)
      below += counts[c][++median[c]];
  }
  return median;
}

cv::Mat1b pixels_of(const Paint& paint, const ColourPicture& picture, const cv::Mat1b& among) {
  return pixels_where(among, [&](int i) {
    const float distance = paint_distance(picture.oklab(i), paint.oklab, kOwnShading);
    return distance < (picture.names(i) == static_cast<uchar>(paint.basic) ? 2 : kLikePaint);
  });
}

}  // namespace

ColourPicture colour_picture(const cv::Mat3b& rgb, const cv::Mat1b& object) {
  ColourPicture picture{{}, {}, cv::Mat1b(rgb.size(), 0), object};
  cv::medianBlur(rgb, picture.rgb, 3);
  picture.oklab = oklab_of(picture.rgb, object);
  for (int i = 0; i < rgb.size().area(); ++i) {
    if (object(i) != 0) picture.names(i) = static_cast<uchar>(basic_colour(picture.oklab(i)));
  }
  return picture;
}

Paint commonest_paint(const ColourPicture& picture, const cv::Mat1b& among) {
  // Shade is greyer than its paint, so the eye goes by what is vivid.
  std::array<float, kBasicColours> votes{};
  for (int i = 0; i < among.size().area(); ++i) {
    if (among(i) == 0) continue;
    const Oklab& colour = picture.oklab(i);
    votes[picture.names(i)] += 0.5F + colour[0] + 4 * std::hypot(colour[1], colour[2]);
  }
  const auto name = std::ranges::max_element(votes) - votes.begin();
  Paint paint{static_cast<BasicColour>(name),
              median_colour(picture.rgb, cv::Mat1b(among & (picture.names == double(name)))),
              {},
              {}};
  paint.oklab = oklab_of(paint.rgb);
  paint.pixels = pixels_of(paint, picture, among);
  return paint;
}

double share_in_paint(const ColourPicture& picture, const Paint& paint) {
  const auto is_near = [&](int i) {
    return paint_distance(picture.oklab(i), paint.oklab, kOwnShading) < kLikePaint;
  };
  return covered_share(pixels_where(picture.object, is_near), picture.object);
}

}  // namespace ads
