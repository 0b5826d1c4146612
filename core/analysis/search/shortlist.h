#pragma once

#include "core/analysis/search/search.h"
#include "core/base/progress.h"
#include "core/store/kept_work.h"

namespace ads {

struct ShortlistOptions {
  Difference by = Difference::shape;
  Convention convention = Convention::object;
  size_t top = 1;  // How many results are wanted.
  size_t length = 0;
  // Objects that are less alike in kind almost never give a reliable result.
  double least_kind = 0.2;
  QString folder = KeptWork::cache_folder("search");  // Where descriptors are kept, by content.
  White white = {};
};

struct Shortlist {
  // The likeliest first. Rows whose target cannot be read come before them, so that comparing them
  // says why.
  std::vector<size_t> rows;
  QString warning = {};  // If descriptors cannot be kept.
};

// The rows of a search_list() that are likeliest to rank first, by a rough fit to each. None for an
// engine without a network.
std::optional<Shortlist> shortlist(Engine& engine, const LoadedImage& query, const PairList& list,
                                   const ShortlistOptions& options, const Progress& progress = {});

}  // namespace ads
