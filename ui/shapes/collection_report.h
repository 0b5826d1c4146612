#pragma once

#include "core/analysis/atlas/collection_files.h"
#include "core/figure/figure.h"

namespace ads {

// Prepares a PDF of the collection, and gives the work that writes it: a summary with the shape
// space and the maps, then the specimens that lie furthest from the mean, then those set aside.
// This call needs a QApplication's thread. The work runs on any, while `collection` lasts. Both
// throw an Error. The `edits` are by specimen.
std::function<void(const Runner&)> collection_report(
    const QString& path, const ShapeCollection& collection, const Scales& scales,
    const std::optional<PropagatedLandmarks>& landmarks, const FigureOptions& look = {},
    const std::map<size_t, FindingEdits>& edits = {});

}  // namespace ads
