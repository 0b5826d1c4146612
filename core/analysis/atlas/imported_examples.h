#pragma once

#include "core/analysis/atlas/landmark_set.h"

namespace ads {

// `set`, with the examples, curves, scales and IDs of a landmark file in place of its own, and with
// warnings on what is passed over; see read_landmark_file(). Throws an Error that names the line
// and the cause.
LandmarkSet with_imported_examples(LandmarkSet set, const QString& file, const QString& folder);

}  // namespace ads
