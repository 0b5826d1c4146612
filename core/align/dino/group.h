#pragma once

#include "core/align/dino/pair_fit.h"

namespace ads {

// Two shots of a set of things, such as a salt and a pepper pot, have all of them in common. These
// are the views of the object with the rivals that its pose lays on their own like; none where
// there are no such rivals, or where the user has chosen an object.
std::optional<BySide<ObjectView>> views_of_group(const FoundPair& pair,
                                                 const BySide<std::vector<Mask>>& rivals,
                                                 const Affine& source_from_target);

}  // namespace ads
