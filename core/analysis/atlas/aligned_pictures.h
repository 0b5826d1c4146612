#pragma once

#include "core/analysis/atlas/shape_collection.h"

namespace ads {

// Writes each reliable specimen in the mean shape, with its mask, to kAlignedFolder within `out`.
// Unless `wanted`, it writes none. An earlier run's others are put away, and this gives their
// names. Throws Cancelled, or an Error if a file that is not an earlier run's has such a name.
QStringList write_aligned_pictures(const Runner& runner, const ShapeCollection& collection,
                                   const QString& out, bool wanted);

}  // namespace ads
