#pragma once

#include "core/align/dino/dino_options.h"

// Tokens match best where both close-ups show the same parts, upright and at the same size.
namespace ads {

// Two images whose objects have been found, with what is needed to look at them again.
struct FoundPair {
  FeatureExtractor& extractor;
  const BySide<GuidedImage>& images;
  BySide<ObjectView> views;
  const DinoOptions& options;
  bool no_mirror = false;
  std::stop_token stop = {};
};

struct PosedViews {
  BySide<ObjectView> views;
  BySide<int> quarters;  // By which each object is taken to lie turned clockwise.
  // Whose object the warp must cover. If the user has chosen one alone, the other's is whatever
  // that is laid on.
  BySide<bool> leads;
  std::vector<Match> matches;
  bool in_source_frame = false;  // Whether the target's close-up is, in place of its quarter turn.
};

// The pair's close-ups, with those turns undone.
PosedViews upright_views(const FoundPair& pair, const BySide<int>& quarters);

// Takes each close-up again that does not suit the pose, and says whether there was one. Where the
// pose is far from their turns, the target's is taken in the source's frame.
bool retake_in_pose(const FoundPair& pair, const Affine& source_from_target, PosedViews& posed);

// Neither mirrored nor turned far.
bool is_upright(const Affine& pose, const HypothesisOptions& options);

}  // namespace ads
