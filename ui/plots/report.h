#pragma once

#include "core/evaluate/evaluation.h"

namespace ads {

// Plots the list's scores: PCK curves for keypoints, the distribution of IoU for outlines, and
// each true difference against its measure. The list has one of the three. PNG, SVG or PDF by the
// extension; atomic. Needs a QApplication. Throws an Error.
void write_plots(const QString& path, const PairList& list, const PairResults& results,
                 Convention convention, PckLength length);

}  // namespace ads
