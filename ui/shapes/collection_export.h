#pragma once

#include "core/analysis/atlas/collection_files.h"
#include "core/base/protected_files.h"

namespace ads {

// Makes the folder `out`. Throws an Error if that fails, or if a file of the export would replace
// `tps_file` or any other that is not an earlier export's.
void prepare_collection_export(const QString& out, bool with_landmarks,
                               const QString& tps_file = {});

ProtectedFiles specimen_files(const ShapeCollection& collection);

// Call it on the QApplication's thread, and what it gives on any, while the collection lives. That
// writes the files of `ads collection` as one set, and gives the names of the earlier
// ones that it has put away.
std::function<QStringList(const Runner&)> collection_export(
    const QString& out, const ShapeCollection& collection, const LandmarkSet& set,
    const Scales& scales, const std::optional<PropagatedLandmarks>& landmarks,
    bool aligned = false);

}  // namespace ads
