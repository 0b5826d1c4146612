#pragma once

#include "core/base/progress.h"
#include "core/measure/comparison.h"
#include "core/measure/findings/pair_difference.h"

namespace ads {

// The grid over the template on which parts are held against each other.
struct PartFrame {
  Affine template_from_grid;
  cv::Size grid;
  cv::Mat1b object;
};

PartFrame frame_around(const Mask& object);

// A part, brought into that frame.
struct PartView {
  cv::Mat3b picture;
  cv::Mat1b object;  // Its own mask.
  cv::Mat1b seen;
  cv::Mat2f shifts;  // What size, turn and place leave of its warp, in the grid's pixels; coarse.
  double worst = 0;  // Of its comparison with the template.
  Warp part_from_template;
};

// `comparison` has the template as its source, and the part as its target.
PartView view_part(const Comparison& comparison, const PartFrame& frame);

}  // namespace ads
