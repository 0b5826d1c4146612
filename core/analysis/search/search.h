#pragma once

#include "core/formats/image_folder.h"
#include "core/run/pair_result.h"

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
