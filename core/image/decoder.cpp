#include "core/image/decoder.h"

#include <algorithm>

#include <QColorSpace>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/image/strips.h"

namespace ads {
namespace {

RawImage palette_values(const QImage& picture) {
  const QImage indexed = picture.convertToFormat(QImage::Format_Indexed8);
  RawImage raw{.values = view_of(indexed).clone(), .palette = std::vector<cv::Vec3b>(256)};
  cv::Mat1b opacity(1, 256, 255);
  for (int i = 0; i < std::min(256, indexed.colorCount()); ++i) {
    const QRgb colour = indexed.color(i);
    raw.palette[i] = cv::Vec3i(qRed(colour), qGreen(colour), qBlue(colour));
    opacity(i) = qAlpha(colour);
  }
  if (indexed.hasAlphaChannel()) cv::LUT(raw.values, opacity, raw.alpha);
  return raw;
}

RawImage colour_values(const QImage& picture) {
  // Linear 16-bit values would lose their shadows if they were cut to 8 bits first.
  const int depth = picture.depth() > 32 ? CV_16U : CV_8U;
  RawImage raw{cv::Mat(picture.height(), picture.width(), CV_MAKETYPE(depth, 3))};
  if (picture.hasAlphaChannel()) raw.alpha.create(raw.values.size());
  for_each_strip(picture, depth, [&](const cv::Mat& rgba, cv::Range rows) {
    cv::cvtColor(rgba, raw.values.rowRange(rows), cv::COLOR_RGBA2RGB);
    if (raw.alpha.empty()) return;
    cv::Mat opacity;
    cv::extractChannel(rgba, opacity, 3);
    opacity.convertTo(raw.alpha.rowRange(rows), CV_8U, depth == CV_16U ? 1.0 / 257 : 1);
  });
  return raw;
}

}  // namespace

cv::Size checked_size(const QString& name, qint64 width, qint64 height) {
  if (width <= 0 || height <= 0) throw cannot_read(name, "it holds no picture");
  if (std::max(width, height) > kMaxSide || width * height > kMaxMegapixels * 1'000'000) {
    throw cannot_read(name, QString("it is %1×%2 pixels, and the limit is %3 megapixels and %4 a "
                                    "side. Save a smaller copy")
                                .arg(width)
                                .arg(height)
                                .arg(kMaxMegapixels)
                                .arg(kMaxSide));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

RawImage raw_image_of(const cv::Mat& pixels, double opaque) {
  if (pixels.channels() % 2 == 1) return {pixels.clone()};
  RawImage raw;
  cv::Mat opacity;
  cv::extractChannel(pixels, opacity, pixels.channels() - 1);
  opacity.convertTo(raw.alpha, CV_8U, 255 / opaque);
  if (pixels.channels() == 2) {
    cv::extractChannel(pixels, raw.values, 0);
  } else {
    cv::cvtColor(pixels, raw.values, cv::COLOR_RGBA2RGB);
  }
  return raw;
}

RawImage raw_image_of(const QImage& picture) {
  RawImage raw;
  if (picture.format() == QImage::Format_Grayscale8) {
    raw.values = view_of(picture).clone();
  } else if (picture.format() == QImage::Format_Grayscale16) {
    const cv::Mat bytes = view_of(picture);
    raw.values = cv::Mat(bytes.size(), CV_16U, bytes.data, bytes.step).clone();
  } else if (picture.depth() == 1 && picture.allGray() && !picture.hasAlphaChannel()) {
    // Qt numbers white 0, whatever the file does.
    raw.values = view_of(picture.convertToFormat(QImage::Format_Grayscale8)).clone();
  } else {
    raw = picture.depth() <= 8 && picture.colorCount() > 0 ? palette_values(picture)
                                                           : colour_values(picture);
  }
  raw.profile.icc = picture.colorSpace().iccProfile();
  return raw;
}

}  // namespace ads
