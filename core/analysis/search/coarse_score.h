#pragma once

#include <cstddef>
#include <vector>

namespace ads {

// What comparing a search's query with a target will give, if one of their poses wins.
struct CoarseScore {
  double distance = 0;
  double confidence = 0;
  double chance = 1;  // That it does.
};

// The likeliest first. Their chances sum to 1 at most; there is none where no pose was found.
using CoarseScores = std::vector<CoarseScore>;

// Indices of `coarse`, from the likeliest to end among the first `top` of a search. A score
// that is near the last of those in distance, or near to being reliable, keeps some chance.
std::vector<size_t> likeliest_first(const std::vector<CoarseScores>& coarse, size_t top);

}  // namespace ads
