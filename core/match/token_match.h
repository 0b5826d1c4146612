#pragma once

#include "core/geometry/affine_fit.h"
#include "core/segment/object_finder.h"

namespace ads {

struct TokenMatchOptions {
  double temperature = 0.03;  // Of the softmax over cosines.
  // A mask may be wrong, so background is an unlikely partner and not an impossible one.
  double background_odds = 0.1;
  double least_odds = 3e-3;  // Less likely partners are dropped, for speed.
};

// The third stage: features to soft matches, by the dual softmax of Rocco and others' NCNet (2018).
// That is the soft form of mutual nearest neighbours, under which a patch that resembles everything
// wins nothing. Each patch of an object that `leads` gets several candidate partners, and all the
// weights sum to about 1 at most.
std::vector<Match> match_tokens(const BySide<ObjectView>& views, const TokenMatchOptions& options,
                                const BySide<bool>& leads = {true, true});

}  // namespace ads
