#pragma once

#include "core/base/progress.h"
#include "core/collection/kept_work.h"
#include "core/collection/search.h"

namespace ads {

struct ShortlistOptions {
  Difference by = Difference::shape;
  size_t length = 0;
  QString folder = KeptWork::cache_folder("search");  // Where sketches are kept, by content.
};

struct Shortlist {
  // In list order. Rows whose target cannot be read are added, so that comparing them says why.
  std::vector<size_t> rows;
  size_t sketched = 0;   // The targets that were new, and went through the network.
  QString warning = {};  // If sketches cannot be kept.
};

// The rows of a search_list() that are likeliest to rank first, without aligning any. None for an
// engine without a network.
std::optional<Shortlist> shortlist(Engine& engine, const LoadedImage& query, const PairList& list,
                                   const ShortlistOptions& options, const Progress& progress = {});

}  // namespace ads
