#pragma once

#include "core/analysis/comparison.h"

namespace ads {

// The top of the colour bar that suits this pair: a round number above most of its errors.
double heatmap_range(const Comparison& comparison);

// The squared error on the object from 0 to `range`, over the dimmed target; on the measuring grid.
cv::Mat3b heatmap(const Comparison& comparison, double range);

}  // namespace ads
