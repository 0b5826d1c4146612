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
  // On the template. Each is empty unless the user has drawn it.
  Mask region;
  Mask ignored;

  bool is_drawn_on() const { return !region.empty() || !ignored.empty(); }
  // 255 where those `points` of the template are judged; see Mask::sample().
  cv::Mat1b judged_at(const cv::Mat2f& points, const cv::Matx22d& template_from_result) const;
};

// With a `region`, that takes the place of the object that was `found`.
PartFrame frame_around(const Mask& found, const Mask& region, const Mask& ignored);

// The size of a view's shifts.
cv::Size shift_cells(const PartFrame& frame);

// A part, brought into that frame.
struct PartView {
  cv::Mat3b picture;
  cv::Mat1b object;  // Its own mask.
  cv::Mat1b seen;    // And judged.
  cv::Mat2f shifts;  // What size, turn and place leave of its warp, in the grid's pixels; coarse.
  double worst = 0;  // Of its comparison with the template.
  // How its proportions differ from the template's: the logarithm of width over height, and the
  // same along the diagonals. None where the pose or a region leaves them out of account.
  std::optional<cv::Vec2d> stretch;
  Warp part_from_template;
};

// `comparison` has the template as its source, and the part as its target.
PartView view_part(const Comparison& comparison, const PartFrame& frame);

// Why it is unreliable, without the advice that is for one who compares a pair. Else empty.
QString alignment_doubt(const Comparison& comparison);

}  // namespace ads
