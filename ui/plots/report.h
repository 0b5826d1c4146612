#pragma once

#include "core/evaluate/evaluation.h"

namespace ads {

// Plots the list's scores. Keypoints give PCK curves, both measures of shape against their own and
// the reliability curve; outlines, the distribution of IoU; true differences, each against its
// measure; retrials, d against itself. `remark` goes under them. PNG, SVG or PDF by the extension;
// atomic. Needs a QApplication. Throws an Error.
void write_plots(const QString& path, const PairList& list, const PairResults& results,
                 Convention convention, PckLength length, const QString& remark = {},
                 std::optional<int> width = {});

}  // namespace ads
