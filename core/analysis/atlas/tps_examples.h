#pragma once

#include "core/analysis/atlas/landmark_set.h"

namespace ads {

// `set`, with the examples, curves, scales and IDs of a TPS file in place of its own, and with
// warnings on what is passed over. Throws an Error that names the line and the cause.
LandmarkSet with_tps_examples(LandmarkSet set, const QString& tps_file, const QString& folder);

}  // namespace ads
