#pragma once

#include "core/align/dino/dino_options.h"

namespace ads {

// How much better two silhouettes overlap at the best other angle, mirrored or not, than at about
// that of `source_from_target`. It is negative where no turn helps. Neither mask is empty.
double gain_from_turning(const Mask& source, const Mask& target, const Affine& source_from_target);

// Whether a fit with this pose and evidence gives no cause to look at other angles. Tokens can read
// a turned, plain object as upright. Its silhouettes then meet poorly, and would meet better at
// another angle.
bool stands_upright(const Affine& source_from_target, const Evidence& evidence,
                    const BySide<ObjectView>& views, const DinoOptions& options);

}  // namespace ads
