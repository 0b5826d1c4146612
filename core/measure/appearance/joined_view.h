#pragma once

#include <optional>

#include "core/base/side.h"
#include "core/geometry/warp.h"
#include "core/image/image.h"
#include "core/image/mask.h"

namespace ads {

// Two images, and the warp that joins their objects.
struct JoinedPair {
  BySide<Image> images;
  BySide<Mask> masks;  // The target's may be empty.
  Warp source_from_target;
  Affine similarity;  // The source_from_target that only scales, turns, shifts and mirrors.
  cv::Rect2d object;  // The box of the warped mask, in the target.
  double size = 0;    // The root of its area, in the target's pixels.
};

// Both images on one grid over the target.
struct JoinedView {
  Affine target_from_grid;
  BySide<cv::Mat3b> pictures;
  cv::Mat2f in_source;  // The point that each pixel samples.
  cv::Mat1b seen;       // By both.
  BySide<cv::Mat1b> objects = {};
  double size = 0;  // The object's, in the grid's pixels.

  cv::Size grid() const { return seen.size(); }
  cv::Mat1b shared_object() const { return cv::Mat1b(objects.source & objects.target & seen); }
};

// Without its objects.
JoinedView joined_view(const JoinedPair& pair, const Affine& target_from_grid, cv::Size grid);

// The object at `size`, or at the coarser photograph's own if that is less, with a `margin` that is
// a share of it. None if it is too small to have places.
std::optional<JoinedView> view_of_object(const JoinedPair& pair, double size, double margin);

// The side of the coarser photograph's pixels, in the target's.
double finest_pixel(const JoinedPair& pair);

// For each pixel, where its part of the source lies on the grid under the similarity alone.
cv::Mat2f unwarped_points(const JoinedPair& pair, const JoinedView& view);

}  // namespace ads
