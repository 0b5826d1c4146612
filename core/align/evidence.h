#pragma once

#include "core/align/confidence.h"
#include "core/geometry/warp.h"
#include "core/match/candidates.h"
#include "core/segment/object_finder.h"

namespace ads {

// All but the edges, which need the images.
Evidence evidence_for(const Warp& source_from_target, const BySide<ObjectView>& views,
                      const MatchCandidates& matches);

double kind_likeness(const BySide<ObjectView>& views);

}  // namespace ads
