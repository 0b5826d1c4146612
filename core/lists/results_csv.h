#pragma once

#include "core/evaluate/pair_result.h"

namespace ads {

// The table that `ads batch` writes and the window exports; docs/formats.md describes it.
QByteArray results_header(const PairList& list);
QByteArray results_line(const PairList& list, size_t row, const PairResult& result,
                        Convention convention);

}  // namespace ads
