#pragma once

#include <vector>

#include "core/image/raw_image.h"

namespace ads {

// A value that some pixels of a mask file have.
struct MaskLabel {
  // A grey level or a palette's index; for a colour, kColourLabel + 0xRRGGBB.
  int number = 0;
  cv::Vec3f colour = {};  // As it shows, with 255 as white.
  qint64 area = 0;        // In pixels, like the next two.
  qint64 inner = 0;       // Those whose four neighbours have it too.
  qint64 border = 0;      // Those at the edge of the picture, or just within its frame.

  // True of a region, false of a blended edge or of noise.
  bool solid() const { return inner > 0 && 4 * inner >= area; }
};

constexpr int kColourLabel = 1 << 30;

struct LabelMap {
  cv::Mat1w entries;  // For each pixel, its place in `labels`.
  std::vector<MaskLabel> labels;
  cv::Rect inside;  // Without a thin frame of one value, as cv::watershed leaves. Only this counts.
  bool whole_numbers = true;  // Else the values were probabilities or the like, now from 0 to 255.
};

// Pixels that are not 0 in `hidden`, if it is given, get a place in `labels` but count for nothing.
LabelMap labels_of(const RawImage& raw, const cv::Mat1b& hidden = {});

// A label as users write it: 3, or #ff8000.
QString label_text(int number);
std::optional<int> parse_label(const QString& text);

}  // namespace ads
