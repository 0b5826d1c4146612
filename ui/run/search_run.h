#pragma once

#include "core/analysis/search/shortlist.h"
#include "ui/run/run.h"

namespace ads {

// Opens a search as the run, and ranks its shortlist or else every image. `list` is a
// search_list().
void start_search(Run& run, const PairList& list, const SearchOptions& options,
                  const Method& method);

}  // namespace ads
