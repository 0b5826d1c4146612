#pragma once

#include "core/measure/comparison.h"

namespace ads {

// What --save writes into `folder`. result.json comes last, so it marks a complete set. Throws an
// Error, and writes nothing, if a file that ADS did not write has one of the names.
void save_result(const QString& folder, const Comparison& comparison, Convention convention);

// The paths of all those files.
QStringList saved_files(const QString& folder);

}  // namespace ads
