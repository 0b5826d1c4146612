#pragma once

#include "core/align/refine/halfway.h"

namespace ads {

// `s` is a least-squares fit over the source's object, and over the target's once the images are
// exchanged. Where the warp bends, or one mask has parts that the other lacks, the two need not be
// each other's inverse. This is the constraint that they are, near `field`: its error is the log of
// their product. None without both objects.
std::optional<SumConstraint> size_constraint(const LatticeField& field, const HalfwayFrame& frame,
                                             const BySide<Mask>& objects);

}  // namespace ads
