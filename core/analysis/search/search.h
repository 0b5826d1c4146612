#pragma once

#include "core/run/runner.h"

namespace ads {

enum class Difference { pose, shape, appearance };

// `query` as the source against each image under `folder`, in path order; the query's own file is
// left out. Throws an Error if there is none.
PairList search_list(const QString& query, const QString& folder);

// Reads the query once for all rows, and gives them one white, since distances can be ranked only
// on one scale.
void load_query(const Runner& runner, PairList& list, const ImageSpec& query, const Method& method);

// That one difference: d, a, or the pose distance of docs/measures.md.
std::optional<double> distance(const Measures& measures, Difference by);

// Orders results from the most similar: unreliable ones come after the rest, and failed ones last.
bool ranks_before(const PairResult& a, const PairResult& b, Difference by, Convention convention);

// Follows results as they come, from the likeliest on, to tell when more are hardly worth having.
class Leaders {
 public:
  Leaders(size_t top, Difference by, Convention convention)
      : top_(top), by_(by), convention_(convention) {}

  void add(const PairResult& result);
  // How many of the latest results in a row did not come among the first `top`. Failed ones do not
  // count.
  size_t unbeaten_for() const { return unbeaten_for_; }

 private:
  size_t top_;
  Difference by_;
  Convention convention_;
  std::vector<PairResult> leaders_;
  size_t unbeaten_for_ = 0;
};

}  // namespace ads
