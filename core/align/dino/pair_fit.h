#pragma once

#include "core/align/dino/dino_options.h"
#include "core/align/evidence.h"

namespace ads {

// Two images whose objects have been found, with what is needed to look at them again.
struct FoundPair {
  FeatureExtractor& extractor;
  const BySide<GuidedImage>& images;
  BySide<ObjectView> views;
  const DinoOptions& options;
  const std::stop_token& stop;
};

struct PairFit {
  Warp source_from_target;
  Mask target_mask;
  Evidence evidence;
};

// The whole warp, from the best of the poses that the pair suggests; none if it suggests none.
// `pose_found` hears of the first.
std::optional<PairFit> fit_pair(const FoundPair& pair, const std::optional<SiftPose>& sift_pose,
                                const std::function<void(const Affine&)>& pose_found);

}  // namespace ads
