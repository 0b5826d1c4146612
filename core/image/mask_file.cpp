#include "core/image/mask_file.h"

#include <algorithm>
#include <array>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/image/strips.h"

namespace ads {
namespace {

// Opacity where it varies, else the brightest channel; at 16 bits, where 0/1 masks survive.
cv::Mat1w levels_of(const QImage& picture) {
  cv::Mat1w brightness(picture.height(), picture.width());
  cv::Mat1w opacity(picture.hasAlphaChannel() ? brightness.size() : cv::Size());
  for_each_strip(picture, CV_16U, [&](const cv::Mat& rgba, cv::Range rows) {
    std::array<cv::Mat, 4> channels;
    cv::split(rgba, channels.data());
    cv::Mat(cv::max(cv::max(channels[0], channels[1]), channels[2]))
        .copyTo(brightness.rowRange(rows));
    if (!opacity.empty()) channels[3].copyTo(opacity.rowRange(rows));
  });
  const bool opaque = opacity.empty() || cv::checkRange(opacity, true, nullptr, 65535, 65536);
  return opaque ? brightness : opacity;
}

}  // namespace

Mask read_mask(const QString& path, cv::Size image) {
  const cv::Mat1w levels = levels_of(read_raw_image(path));
  // Either side of a resized mask may have been rounded by a pixel.
  const double skew = std::abs(static_cast<double>(levels.cols) * image.height -
                               static_cast<double>(levels.rows) * image.width);
  if (skew > std::max({image.width, image.height, levels.cols, levels.rows})) {
    throw Error(
        QString("The mask “%5” is %1×%2 pixels, which is not the shape of its image (%3×%4).")
            .arg(levels.cols)
            .arg(levels.rows)
            .arg(image.width)
            .arg(image.height)
            .arg(path));
  }
  double lowest = 0;
  double highest = 0;
  cv::minMaxLoc(levels, &lowest, &highest);
  if (highest == 0) throw Error(QString("The mask “%1” is empty: it marks no object.").arg(path));
  // Measured from the darkest level, since some palettes colour the background too.
  const double floor = lowest < highest ? lowest : 0;
  cv::Mat1b pixels;
  levels.convertTo(pixels, CV_8U, 255 / (highest - floor), -255 * floor / (highest - floor));
  return {pixels, image};
}

}  // namespace ads
