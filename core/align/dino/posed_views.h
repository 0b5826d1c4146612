#pragma once

#include "core/align/dino/pair_fit.h"

namespace ads {

struct PosedViews {
  BySide<ObjectView> views;
  BySide<bool> renewed;
  // Where the warp must hold. If the user has chosen the object of one image only, the other's is
  // empty.
  BySide<Mask> objects;
};

// The pair's close-ups, with each taken again that does not suit the pose. Tokens match best where
// both views show the same parts, the same way up and at the same size. Where the pose is not
// upright, the `turned` side's is taken in the other's frame.
PosedViews views_in_pose(const FoundPair& pair, const Affine& source_from_target, Side turned);

// Neither mirrored nor turned far.
bool is_upright(const Affine& source_from_target, const DinoOptions& options);

}  // namespace ads
