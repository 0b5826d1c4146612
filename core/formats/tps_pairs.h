#pragma once

#include "core/formats/pair_list.h"

namespace ads {

// The specimens of a TPS file, each as the source for the five after it, going round from the last
// to the first. Their images are under `folder`.
PairList read_tps_pairs(const QString& path, const QString& folder);

}  // namespace ads
