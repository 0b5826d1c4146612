#pragma once

#include "core/measure/findings/places.h"

namespace ads {

// A body that is the same to the left and right, such as a pot's, may be fuller at the top or at
// the bottom. No one part has then changed, so its width is compared along its height.
std::optional<Finding> taper_change(const JoinedPair& pair, const JoinedView& view);

}  // namespace ads
