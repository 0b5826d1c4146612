#pragma once

#include "core/align/refine/halfway.h"

namespace ads {

// The precisions of balance_constraints(); 0 leaves one out.
struct BalanceWeights {
  double size = 20'000;
  double shape = 100'000;
  // The two shapes may differ by this share. Holding them closer would only pass the noise of each
  // mask's outline on to the other's.
  double shape_slack = 0.06;
};

// A measure is taken over the source's object, so under one warp it still differs with which image
// is the source, most where a part of one object has no counterpart. No cue decides the warp there.
// These do: `s` over the one object is held to the inverse of `s` over the other, and `d` to `d`.
// They are linear about `field`. There are none without both objects.
std::vector<SumConstraint> balance_constraints(const LatticeField& field, const HalfwayFrame& frame,
                                               const BySide<Mask>& objects,
                                               const BalanceWeights& weights);

}  // namespace ads
