#pragma once

#include "core/align/descriptor_view.h"
#include "core/analysis/search/coarse_score.h"
#include "core/analysis/search/search.h"

namespace ads {

// From a rough fit in each pose that may win. The query comes as Views::all_round.
CoarseScores coarse_distance(const std::vector<DescriptorView>& query, const DescriptorView& target,
                             Difference by, Convention convention);

}  // namespace ads
