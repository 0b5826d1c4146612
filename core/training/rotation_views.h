#pragma once

#include "core/nn/rotation_training.h"
#include "core/training/mask_data.h"

namespace ads {

// A close-up of one of the photographs, which are taken in turn. Each time round it is turned by
// one more quarter, and mostly by a few degrees besides.
RotationExample rotation_view(const std::vector<LabelledPhoto>& photos, int index);

}  // namespace ads
