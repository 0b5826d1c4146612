#pragma once

#include "core/align/alignment.h"
#include "core/base/side.h"

namespace ads {

// One point of the object, in each image.
using Landmark = BySide<Point>;

struct BrushStroke {
  std::vector<Point> points;
  double radius = 1;
  bool adds = true;
  Side side = Side::source;

  bool operator==(const BrushStroke&) const = default;
};

// What the user has put right. Prompts go to the engine, strokes change the masks that it found,
// and landmarks its warp.
struct Corrections {
  BySide<cv::Size> sizes = {};  // Of the images whose pixels the points are in.
  Prompts prompts = {};
  std::vector<BrushStroke> strokes = {};
  std::vector<Landmark> landmarks = {};

  bool empty() const { return prompts == Prompts() && strokes.empty() && landmarks.empty(); }
  // The same, for the images at other resolutions.
  Corrections fitted_to(const BySide<cv::Size>& new_sizes) const;

  bool operator==(const Corrections&) const = default;
};

// These need no engine, and take milliseconds. Strokes leave the warp as it is; see realign().
Alignment painted(const Alignment& found, const Corrections& corrections);
Alignment with_landmarks(const Alignment& found, const std::vector<Landmark>& landmarks);

}  // namespace ads
