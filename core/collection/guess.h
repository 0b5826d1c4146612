#pragma once

#include "core/align/study_view.h"
#include "core/collection/forecast.h"
#include "core/collection/search.h"

namespace ads {

// From a rough fit in each pose that may win. The query comes as Looks::all_round.
Guess guess_distance(const std::vector<StudyView>& query, const StudyView& target, Difference by,
                     Convention convention);

}  // namespace ads
