#pragma once

#include "core/align/dino/posed_views.h"

namespace ads {

// Where the user has chosen the object in one image alone, the other may show it as one of several,
// or as a part of something. These are the pairs with each such close-up of that image that is
// about as like the chosen object as any. Otherwise there is only `pair` itself.
std::vector<FoundPair> with_object_proposals(const FoundPair& pair,
                                             const BySide<std::vector<Mask>>& alternatives);

}  // namespace ads
