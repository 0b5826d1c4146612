#pragma once

#include "core/features/crop.h"
#include "core/features/patch_network.h"
#include "core/training/mask_data.h"

namespace ads {

// Each is drawn from as often as any other, whatever its size. None is empty.
using Collections = std::vector<std::vector<LabelledPhoto>>;

// As the engine looks: at the whole image, or closely at a rough box around the object.
Crop random_crop(const cv::Rect2d& object, cv::Size image, Framing framing, cv::RNG& random);
// About its own centre.
Crop turned(Crop crop, double degrees, bool mirrored);

// One of the photographs, its object made small in a larger scene, or one of our teapots.
LabelledPixels random_scene(const Collections& photos, cv::RNG& random);

// A random training picture for the mask head, sized for the network: a random scene, whole or
// close up, or a part of a photograph.
LabelledPixels random_mask_view(const Collections& photos, cv::RNG& random);

}  // namespace ads
