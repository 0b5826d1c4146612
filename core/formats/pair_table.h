#pragma once

#include "core/formats/pair_list.h"

namespace ads {

// The rows and truth of a CSV or TSV pair list.
PairList read_pair_table(const QString& path);

}  // namespace ads
