#pragma once

#include "core/align/confidence.h"
#include "core/geometry/warp.h"
#include "core/match/candidates.h"
#include "core/segment/object_finder.h"

namespace ads {

// All but the edges, which need the images. See source_points() for `least_step`.
Evidence evidence_for(const Warp& source_from_target, const BySide<ObjectView>& views,
                      const MatchCandidates& matches, int least_step = 2);

// See Evidence::likeness and Evidence::kind.
double class_likeness(const BySide<ObjectView>& views);
double kind_likeness(const BySide<ObjectView>& views);

}  // namespace ads
