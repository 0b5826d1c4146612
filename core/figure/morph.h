#pragma once

#include "core/measure/comparison.h"

namespace ads {

// The source part of the way through the interventions, in a frame that turns from its own shape
// into the target's.
struct Morph {
  cv::Rect2d frame;
  Warp source_from_frame;
};

// `progress` is 0 for the original, 1 for the target's pose and 2 for its shape too.
Morph morph_at(const Comparison& comparison, double progress);

}  // namespace ads
