#pragma once

#include "core/measure/comparison.h"

namespace ads {

// The target's mask. Where the engine found no object there, it is where the source's lands.
inline Mask target_object(const Comparison& comparison) {
  if (!comparison.alignment.target_mask.empty()) return comparison.alignment.target_mask;
  return {comparison.pictures.warped_mask, comparison.inputs.target.image.size()};
}

}  // namespace ads
