#pragma once

#include "core/collection/image_folder.h"
#include "core/evaluate/pair_result.h"

namespace ads {

enum class Difference { pose, shape, appearance };

// `query` as the source against each image under `folder`, in path order; the query's own file is
// left out. Throws an Error if there is none.
struct SearchList {
  PairList list;
  QStringList warnings;  // On what else was left out.
};
SearchList search_list(const QString& query, const QString& folder);

// That one difference: d, a, or the pose distance of docs/measures.md.
std::optional<double> distance(const Measures& measures, Difference by);

// Orders results from the most similar: unreliable ones come after the rest, and failed ones last.
bool ranks_before(const PairResult& a, const PairResult& b, Difference by, Convention convention);

}  // namespace ads
