#pragma once

#include "core/measure/findings/places.h"

namespace ads {

// How strongly two aligned objects differ at each place, on a small grid over the target.
struct DifferenceMap {
  Affine target_from_grid;
  BySide<cv::Mat3b> pictures;  // In one light.
  BySide<cv::Mat1b> objects;   // 0 or 255. The source's is not all 0.
  cv::Mat3b unlit_source;      // As it is shown.
  cv::Mat1b seen;              // By both images.
  cv::Mat1f surface = {};      // Strengths, of which 1 makes a finding.
  cv::Mat1f moved = {};
};

// The strength of the strongest place that touches an object, even below 1.
double worst_in(const DifferenceMap& differences);

// The `most` strongest of those that reach 1, each with its kind and its words.
std::vector<Finding> flaws_in(const DifferenceMap& differences, const GridPlacement& placement,
                              int most);

}  // namespace ads
