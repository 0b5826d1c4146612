#pragma once

#include "core/image/mask.h"

namespace ads {

// How much better two silhouettes overlap at the best other angle, mirrored or not, than at about
// that of `source_from_target`. It is negative where no turn helps. Neither mask is empty.
double gain_from_turning(const Mask& source, const Mask& target, const Affine& source_from_target);

}  // namespace ads
