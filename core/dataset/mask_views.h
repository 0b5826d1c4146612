#pragma once

#include "core/dataset/mask_data.h"

namespace ads {

// A random training picture for the mask head, sized for the network: a photograph whole or close
// up, an object small in a larger scene, or one of our teapots.
LabelledPixels random_mask_view(const std::vector<LabelledPhoto>& photos, cv::RNG& random);

}  // namespace ads
