#pragma once

#include "core/align/study_view.h"
#include "core/collection/search.h"

namespace ads {

// What comparing the query with a target will probably give.
struct Guess {
  double distance = HUGE_VAL;
  double confidence = 0;
};

// From a rough fit. The query comes as Looks::all_round.
Guess guess_distance(const std::vector<StudyView>& query, const StudyView& target, Difference by,
                     Convention convention);

// Indices of `guesses`, from the likeliest to end among the first `top` of a search. A guess that
// is near the last of those in distance, or in doubt, keeps some chance.
std::vector<size_t> likeliest_first(const std::vector<Guess>& guesses, size_t top);

}  // namespace ads
