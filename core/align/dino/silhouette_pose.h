#pragma once

#include <optional>

#include "core/base/side.h"
#include "core/image/mask.h"

namespace ads {

// Tokens hardly tell a plain object from its mirror image, but its silhouette does. This is the
// similarity, in any turn and either reflection, that lays the two masks best on each other. There
// is none unless what it leaves apart is under `share` of what any that is near `rival` leaves.
std::optional<Affine> silhouette_pose(const BySide<Mask>& masks, const Affine& rival, double share,
                                      bool no_mirror);

}  // namespace ads
