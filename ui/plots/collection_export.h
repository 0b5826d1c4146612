#pragma once

#include "core/shapes/collection_files.h"

namespace ads {

// Makes the folder `out`. Throws an Error if that fails, or if a file of the export would replace
// `tps_file`.
void prepare_collection_export(const QString& out, const QString& tps_file = {});

// The files of `ads collection`. Each is atomic. Needs a QApplication, and its thread.
void export_collection(const QString& out, const ShapeCollection& collection, const Scales& scales,
                       const std::optional<CarriedLandmarks>& landmarks,
                       const std::vector<size_t>& curves, const Progress& progress = {});

}  // namespace ads
