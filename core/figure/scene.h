#pragma once

#include <memory>

#include "core/figure/annotation.h"
#include "core/figure/finding_edits.h"
#include "core/figure/photo.h"
#include "core/geometry/affine_fit.h"
#include "core/measure/comparison.h"

namespace ads {

// What there is to show of a pair. It fills in from the top as the work goes on.
struct Scene {
  Photo source;
  Photo target;
  QString source_name;  // Without the folder.
  QString target_name;
  std::vector<Match> keypoints;  // Ground truth.
  BySide<Mask> chosen;           // By prompts, while there is no comparison yet.
  std::optional<Affine> rough_source_from_target;
  std::shared_ptr<const Comparison> comparison;
  Annotations annotations;     // Only figures show them.
  FindingEdits finding_edits;  // Those that the comparison has had.

  const Photo& photo(Side side) const { return side == Side::source ? source : target; }
};

// Either image may be empty.
Scene scene_of(const Inputs& inputs);
Scene scene_of(const Comparison& comparison, const FindingEdits& edits = {});

// The keypoints that both images have. A missing one is NaN.
std::vector<Match> paired_keypoints(const std::vector<Point>& in_source,
                                    const std::vector<Point>& in_target);

}  // namespace ads
