#pragma once

#include "core/training/mask_data.h"

namespace ads {

// Each is drawn from as often as any other, whatever its size. None is empty.
using Collections = std::vector<std::vector<LabelledPhoto>>;

// A random training picture for the mask head, sized for the network: a photograph whole or close
// up, a part of one, an object small in a larger scene, or one of our teapots.
LabelledPixels random_mask_view(const Collections& photos, cv::RNG& random);

}  // namespace ads
