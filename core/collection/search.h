#pragma once

#include "core/evaluate/pair_result.h"

namespace ads {

enum class Difference { pose, shape, appearance };

// The image files in `folder` and below, relative to it, in order. `also` has more names to take.
QStringList images_under(const QString& folder, const QStringList& also = {});

// `query` as the source against each image under `folder`, in path order; the query's own file is
// left out. Throws an Error if there is none.
PairList search_list(const QString& query, const QString& folder);

// That one difference: d, a, or the pose distance of docs/measures.md.
std::optional<double> distance(const Measures& measures, Difference by);

// Orders results from the most similar: unreliable ones come after the rest, and failed ones last.
bool ranks_before(const PairResult& a, const PairResult& b, Difference by, Convention convention);

}  // namespace ads
