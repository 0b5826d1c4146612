#include "core/image/develop.h"

#include <algorithm>
#include <cfloat>

#include <opencv2/imgproc.hpp>

#include "core/image/strips.h"

namespace ads {
namespace {

constexpr int kBackdrop = 224;  // Both white and black objects stand out against it.

// A dark picture that was widened from 8 bits does use its file's whole scale.
bool widened_from_bytes(const cv::Mat1w& values) {
  return std::ranges::any_of(std::array{256, 257}, [&](int factor) {
    return std::all_of(values.begin(), values.end(), [=](int v) { return v % factor == 0; });
  });
}

// Cameras put 10, 12 or 14 bits into 16, and floats may run to 1 or to any of those.
double guess_white(RawImage& raw, const QString& name) {
  const bool floats = raw.values.depth() == CV_32F;
  cv::Mat numbers = raw.values.reshape(1);
  if (floats) cv::patchNaNs(numbers);
  double lowest = 0;
  double highest = 0;
  cv::minMaxLoc(numbers, &lowest, &highest);
  const double usual = floats ? 1 : 65535;
  const bool profiled = raw.profile.code || !raw.profile.icc.isEmpty();
  if (!floats && (profiled || highest >= 16384 || widened_from_bytes(numbers))) return usual;

  // Filters overshoot a little, and a render's highlights go some way beyond 1.
  const double slack = floats ? 1.1 : 1;
  double white = std::min<double>(highest, FLT_MAX);
  for (const double top : {65535, 16383, 4095, 1023, 255}) {
    if (highest <= top * slack) white = top;
  }
  if (floats && highest <= 16) white = 1;
  if (white != usual || highest > white * slack || lowest < white * (1 - slack)) {
    raw.warnings << QString(
                        "“%4” holds values from %1 to %2, and does not state their range. "
                        "It is read with 0 as black and %3 as white.")
                        .arg(lowest)
                        .arg(highest)
                        .arg(white)
                        .arg(name);
  }
  return white;
}

// Those rows as RGB or CMYK over the whole range of `depth`.
cv::Mat colours_in(const RawImage& raw, cv::Range rows, int depth) {
  const cv::Mat values = raw.values.rowRange(rows);
  cv::Mat part;
  if (raw.palette.empty()) {
    values.convertTo(part, depth, (depth == CV_8U ? 255 : 65535) / raw.white);
  } else {
    const cv::Mat1w indices = values;
    cv::Mat3b looked_up(values.size());
    std::transform(indices.begin(), indices.end(), looked_up.begin(),
                   [&](ushort index) { return raw.palette[index]; });
    part = looked_up;
  }
  if (raw.inverted) part = ~part;
  if (part.channels() == 1) cv::cvtColor(part, part, cv::COLOR_GRAY2RGB);
  if (raw.premultiplied && !raw.alpha.empty() && part.channels() == 3) {
    cv::Mat opacity;
    cv::cvtColor(raw.alpha.rowRange(rows), opacity, cv::COLOR_GRAY2RGB);
    cv::divide(part, cv::Mat(cv::max(opacity, cv::Scalar::all(1))), part, 255, depth);
  }
  return part;
}

cv::Mat3b srgb_of(RawImage& raw, const QString& name) {
  const bool bytes = raw.values.depth() == CV_8U;
  const bool indexed = !raw.palette.empty();
  if (raw.white == 0) raw.white = bytes || indexed ? 255 : guess_white(raw, name);
  const bool cmyk = raw.values.channels() == 4;
  const int depth = bytes || indexed || cmyk ? CV_8U : CV_16U;
  const SrgbConverter to_srgb(raw.profile, CV_MAKETYPE(depth, cmyk ? 4 : 3));
  if (to_srgb.ignores_profile()) raw.warnings << ignored_profile_text(name);
  if (raw.profile.code && raw.profile.code->high_dynamic_range()) {
    raw.warnings << QString(
                        "“%1” has a high dynamic range. What is brighter than white paper "
                        "is read as white.")
                        .arg(name);
  }

  // In place where it can be, so that a photograph is not held twice.
  const bool in_place = raw.values.type() == CV_8UC3;
  if (in_place && raw.white == 255 && !raw.premultiplied && !to_srgb.changes_colours()) {
    return raw.values;
  }
  cv::Mat3b rgb = in_place ? cv::Mat3b(raw.values) : cv::Mat3b(raw.values.size());
  for (int top = 0; top < rgb.rows; top += kStripRows) {
    const cv::Range rows(top, std::min(top + kStripRows, rgb.rows));
    to_srgb(colours_in(raw, rows, depth)).copyTo(rgb.rowRange(rows));
  }
  return rgb;
}

void lay_on_backdrop(cv::Mat3b& rgb, const cv::Mat1b& alpha) {
  rgb.forEach([&](cv::Vec3b& pixel, const int* at) {
    const int opacity = alpha(at[0], at[1]);
    for (uchar& value : pixel.val) {
      value = (value * opacity + kBackdrop * (255 - opacity) + 127) / 255;
    }
  });
}

}  // namespace

ImageFile develop(RawImage raw, const QString& name) {
  Image image{srgb_of(raw, name)};
  if (!raw.alpha.empty() && !cv::checkRange(raw.alpha, true, nullptr, 255, 256)) {
    image.alpha = raw.alpha;
    lay_on_backdrop(image.rgb, image.alpha);
    if (alpha_use(image.alpha) == AlphaUse::margin) {
      raw.warnings << QString(
                          "“%1” is a rectangle within a transparent margin, like a "
                          "screenshot, so its object is sought within. To measure the "
                          "whole rectangle, give the image as its own mask.")
                          .arg(name);
    }
  }
  return {image, raw.orientation, raw.warnings};
}

}  // namespace ads
