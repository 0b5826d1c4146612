#include "core/image/develop.h"

#include <algorithm>
#include <cfloat>

#include <opencv2/imgproc.hpp>

#include "core/image/strips.h"
#include "core/image/value_range.h"

namespace ads {
namespace {

constexpr int kBackdrop = 224;  // Both white and black objects stand out against it.

// A guess goes without saying only where the values fill their type's usual range.
void warn_of_white(RawImage& raw, double least, const White& white, const QString& name) {
  constexpr double kNearlyBlack = 1.0 / 32;
  double lowest = 0;
  double highest = 0;
  cv::minMaxLoc(raw.values.reshape(1), &lowest, &highest);
  const double low = -kOvershoot * white.value;
  const double high = (1 + kOvershoot) * white.value;
  const double usual = raw.values.depth() == CV_32F ? 1 : 65535;
  const bool suits =
      white.guessed ? white.value == usual && least == usual && lowest >= low && highest <= high
                    : !leaves_range(raw.values, low, high) &&
                          leaves_range(raw.values, -FLT_MAX, kNearlyBlack * white.value);
  if (suits) return;
  raw.warnings << QString(
                      "“%4” holds values from %1 to %2, and does not state their range. "
                      "It is read with 0 as black and %3 as white%5")
                      .arg(QString::number(lowest), QString::number(highest),
                           QString::number(white.value, 'g', 10), name,
                           white.guessed ? ". The option “white” sets another."
                                         : ", as was asked, though that does not suit them.");
}

void warn_of_oblong_pixels(RawImage& raw, const QString& name) {
  const auto [fewer, more] = std::minmax(raw.density.width, raw.density.height);
  const bool stretched = fewer > 0 && more > 1.005 * fewer;
  if (!stretched) return;
  raw.warnings << QString(
                      "“%2” states that its pixels are not square: one side is %1 times the "
                      "other. They are measured as squares, so its object seems stretched by that "
                      "much. Resample it to square pixels.")
                      .arg(more / fewer, 0, 'g', 3)
                      .arg(name);
}

// Those rows as RGB or CMYK over the whole range of `depth`.
cv::Mat colours_in(const RawImage& raw, cv::Range rows, int depth) {
  const cv::Mat values = raw.values.rowRange(rows);
  cv::Mat part;
  if (raw.palette.empty()) {
    const double scale = (depth == CV_8U ? 255 : 65535) / (raw.white - raw.black);
    // A float that is too large for an int would come out black.
    const cv::Mat bounded =
        values.depth() == CV_32F ? cv::Mat(cv::min(values, cv::Scalar::all(raw.white))) : values;
    bounded.convertTo(part, depth, scale, -scale * raw.black);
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
  if (raw.white == 0) raw.white = bytes || indexed ? 255 : 65535;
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
  if (in_place && raw.black == 0 && raw.white == 255 && !raw.premultiplied &&
      !to_srgb.changes_colours()) {
    return raw.values;
  }
  cv::Mat3b rgb = in_place ? cv::Mat3b(raw.values) : cv::Mat3b(raw.values.size());
  for (const cv::Range& rows : strips_of(rgb.rows))
    to_srgb(colours_in(raw, rows, depth)).copyTo(rgb.rowRange(rows));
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

ImageFile develop(RawImage raw, const QString& name, const White& shared) {
  if (raw.values.depth() == CV_32F) cv::patchNaNs(raw.values);
  const double least = least_white(raw);
  const White white = white_in_use(least, shared);
  if (least != 0) {
    raw.white = white.value;
    warn_of_white(raw, least, white, name);
  }
  warn_of_oblong_pixels(raw, name);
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
  return {image, raw.orientation, raw.warnings, least, white};
}

}  // namespace ads
