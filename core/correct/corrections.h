#pragma once

#include "core/align/alignment.h"
#include "core/base/side.h"

namespace ads {

// One point of the object, in each image.
using Landmark = BySide<Point>;
// Which object is meant, in each image.
using Boxes = BySide<std::optional<cv::Rect2d>>;

// On the source mask.
struct BrushStroke {
  std::vector<Point> points;
  double radius = 1;
  bool adds = true;

  bool operator==(const BrushStroke&) const = default;
};

// What the user has put right. Boxes go to the engine; the rest applies to what it found.
struct Corrections {
  BySide<cv::Size> sizes = {};  // Of the images whose pixels the points are in.
  Boxes boxes = {};
  std::vector<BrushStroke> strokes = {};
  std::vector<Landmark> landmarks = {};

  bool empty() const { return boxes == Boxes() && strokes.empty() && landmarks.empty(); }
  // The same, for the images at other resolutions.
  Corrections fitted_to(const BySide<cv::Size>& new_sizes) const;

  bool operator==(const Corrections&) const = default;
};

// Applies the strokes and the landmarks. It needs no engine, and takes milliseconds.
Alignment corrected(const Alignment& found, const Corrections& corrections);

}  // namespace ads
