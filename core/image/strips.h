#pragma once

#include <vector>

#include <QImage>

#include <opencv2/core.hpp>

namespace ads {

// Photographs are converted this many rows at a time, so that none is held twice.
constexpr int kStripRows = 64;

// The rows of each strip, from the top down.
inline std::vector<cv::Range> strips_of(int rows, int height = kStripRows) {
  std::vector<cv::Range> strips;
  for (int top = 0; top < rows; top += height)
    strips.emplace_back(top, std::min(top + height, rows));
  return strips;
}

// Calls take(rgba, rows) on each strip of `picture`. `depth` is CV_8U or CV_16U.
template <typename Take>
void for_each_strip(const QImage& picture, int depth, const Take& take) {
  for (const cv::Range& rows : strips_of(picture.height())) {
    QImage strip = picture.copy(0, rows.start, picture.width(), rows.size());
    strip.convertTo(depth == CV_16U ? QImage::Format_RGBA64 : QImage::Format_RGBA8888);
    if (strip.isNull()) throw std::bad_alloc();
    take(cv::Mat(strip.height(), strip.width(), CV_MAKETYPE(depth, 4), strip.bits(),
                 strip.bytesPerLine()),
         rows);
  }
}

}  // namespace ads
