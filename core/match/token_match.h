#pragma once

#include "core/match/candidates.h"
#include "core/segment/object_finder.h"

namespace ads {

struct TokenMatchOptions {
  double temperature = 0.027;  // Of the softmax over cosines.
  // A mask may be wrong, so background is an unlikely partner and not an impossible one.
  double background_odds = 0.1;
  double least_odds = 3e-4;  // Less likely pairings are dropped, for speed.
};

// The third stage: features to candidate matches, by the dual softmax. That is the soft form of
// mutual nearest neighbours, under which a patch that resembles everything wins nothing.
MatchCandidates match_tokens(const BySide<ObjectView>& views, const TokenMatchOptions& options);

}  // namespace ads
