#pragma once

#include "core/base/protected_files.h"
#include "core/shapes/collection_files.h"

namespace ads {

// Makes the folder `out`. Throws an Error if that fails, or if a file of the export would replace
// `tps_file`.
void prepare_collection_export(const QString& out, const QString& tps_file = {});

ProtectedFiles specimen_files(const ShapeCollection& collection);

// The files of `ads collection`. Each is atomic. The shape space needs a QApplication's thread.
QStringList exported_names(bool with_landmarks);
void export_shape_space(const QString& out, const ShapeCollection& collection);
void export_tables(const QString& out, const ShapeCollection& collection, const Scales& scales,
                   const std::optional<CarriedLandmarks>& landmarks,
                   const std::vector<size_t>& curves, const Progress& progress = {});

}  // namespace ads
