#pragma once

#include "core/evaluate/evaluation.h"

namespace ads {

// The batch table of the rows that were computed, with what else an evaluation knows of each.
QByteArray evaluation_csv(const PairList& list, const PairResults& results,
                          const std::vector<Retrial>& retrials, Convention convention);

}  // namespace ads
