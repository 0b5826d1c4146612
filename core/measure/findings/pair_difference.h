#pragma once

#include "core/measure/appearance/joined_view.h"
#include "core/measure/appearance/light.h"
#include "core/measure/findings/difference_map.h"
#include "core/measure/findings/pixel_difference.h"

namespace ads {

// Unless they are in pixels, lengths are shares of the object's size, the root of its area.
struct DifferenceOptions {
  double size = 200;    // In the difference map's pixels, where the photographs have that many.
  double margin = 0.2;  // Parts are sought this far beyond the masks.
  // A mask may be off by this much, so only what lies deeper is surely object. What one mask alone
  // has must also lie `lone_depth` from the other.
  double rim = 0.02;
  double lone_depth = 0.04;
  Tolerance fine = {.least = 4.2, .noise = 1, .share = 0.04};
  // At a quarter of the size noise has gone, and a large difference counts among any others.
  Tolerance coarse = {.least = 2.3, .noise = 1.3, .share = 0.026, .most = 40};
  // Beyond the masks, a difference must be this many times that which most of the surroundings
  // stay within. So only an unchanged background can show what the masks have missed.
  double surroundings_share = 0.9;
  double surroundings_factor = 8;
  // The surroundings and finer scales are looked at where half of the object differs by less than
  // this many grey levels. Unlike objects differ all along their outlines, and in their shadows.
  double like_surface = 12;
  double most_pixels = 50e6;  // Of the finest scale, in the object's box.
  // A part has moved if it is this far from where the rest puts it, and that many times the usual.
  double least_move = 0.005;
  double move_factor = 4;
  double visible_move = 25;  // In grey levels. A plain surface gives no evidence of a move.
};

// Compares the pair from a quarter of the difference map's scale up to the photographs' own.
// None if the object is too small to have places. `light` is on the target's pixels.
std::optional<DifferenceMap> map_differences(const JoinedPair& pair, const Light& light,
                                             const DifferenceOptions& options = {});

struct SurfaceStrength {
  cv::Mat3f by_scale;           // At the pictures' own, at a half and at a quarter of it.
  double usual_difference = 0;  // The median, in grey levels.
};

// What is usual is learnt `where` is not 0, and only pixels that are `counted` can differ.
SurfaceStrength surface_strength(BySide<cv::Mat3b> pictures, const cv::Mat1b& where,
                                 const cv::Mat1b& counted, const DifferenceOptions& options);

}  // namespace ads
