#pragma once

#include "core/formats/pair_list.h"

namespace ads {

// Each image in `sources` or below, with the one in `targets` that has the same path there, apart
// from its extension. Its subfolder is its class. The list's warnings name the files that are left
// over. Throws an Error if there is no pair.
PairList pair_folders(const QString& sources, const QString& targets);

}  // namespace ads
