#pragma once

#include <optional>
#include <vector>

#include <QString>

#include "core/base/side.h"
#include "core/geometry/affine.h"

namespace ads {

struct Click {
  Point at;
  bool adds = true;  // Else it is on something that is no part of the object.

  bool operator==(const Click&) const = default;
};

// How the user has pointed at an image's object, in its pixels.
struct Prompt {
  std::optional<cv::Rect2d> box = {};
  std::vector<Click> clicks = {};

  bool empty() const { return !box && clicks.empty(); }
  bool operator==(const Prompt&) const = default;
};
using Prompts = BySide<Prompt>;

// The box over those pixels, which count from 0. Throws an Error like parse_prompt() if it is tiny.
cv::Rect2d box_of_pixels(const cv::Rect2d& pixels, Side side);

// From "X,Y,WIDTH,HEIGHT" and "X,Y", whose numbers count pixels from 0 and may also be joined by
// semicolons. Either may be empty. Throws an Error that starts with "the SIDE box" or "point".
Prompt parse_prompt(Side side, const QString& box, const QString& point);

// Throws an Error if it lies outside the image, or if a point is given in fractions of it. A box
// may overhang a little, as detectors' do.
void check_prompt(const Prompt& prompt, Side side, cv::Size image);

// Every number of it, for keys and fingerprints.
QByteArray prompt_bytes(const Prompt& prompt);

}  // namespace ads
