#pragma once

#include "core/align/dino/posed_views.h"
#include "core/align/evidence.h"
#include "core/match/sift_match.h"

namespace ads {

struct PairFit {
  Warp source_from_target;
  BySide<ObjectView> views;  // Those that the warp was fitted to.
  Evidence evidence;
};

// The warp of least cost, from any of the poses that the pairs suggest; none if they suggest
// none. The pairs are of two images, and differ in their objects. `pose_found` hears of the first.
std::optional<PairFit> fit_pair(const std::vector<FoundPair>& pairs,
                                const std::optional<SiftPose>& sift_pose,
                                const std::function<void(const Affine&)>& pose_found);

}  // namespace ads
