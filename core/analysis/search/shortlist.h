#pragma once

#include "core/analysis/search/search.h"

namespace ads {

struct SearchOptions {
  Difference by = Difference::shape;
  Convention convention = Convention::object;
  size_t top = 10;  // How many results are wanted.
  // How many rows to align. Without it, they are aligned until the top has settled.
  std::optional<size_t> length = {};
  // Objects that are less alike in kind almost never give a reliable result.
  double least_kind = 0.2;
};

// The rows of a search_list() with its query loaded that are likeliest to rank first, by a coarse
// score of each, and the likeliest first. Rows whose target cannot be read come before them, so
// that comparing them says why. None where all have to be aligned.
std::optional<std::vector<size_t>> shortlist(const Runner& runner, const PairList& list,
                                             const Method& method, const SearchOptions& options);

// Gives `take` the results of a shortlist's rows, in its order, for as long as the options ask.
void compare_shortlist(const Runner& runner, const std::vector<size_t>& rows,
                       const SearchOptions& options,
                       const std::function<PairResult(size_t)>& compare,
                       const std::function<void(size_t row, const PairResult&)>& take);

}  // namespace ads
