#pragma once

#include <array>

#include "core/features/crop.h"
#include "core/features/patch_network.h"

namespace ads {

// The mean brightness of each of an image's columns, and of each of its rows.
using Profiles = std::array<std::vector<double>, 2>;

Profiles profiles_of(const cv::Mat3b& rgb);

// About `patches` patches over `box`, give or take half of one at each edge.
//
// Tokens change when a picture moves by a pixel under its patches. So the patches' size is one of a
// fixed series, and their lattice starts at the crest of the image's own wave of that length. The
// lattice then moves with what the image shows, and a slightly different box gets the same crop.
// A close-up always reaches the image's edge where `box` does, since a mask ends with it.
Crop anchored_crop(const Profiles& image, const cv::Rect2d& box, int patches, Framing framing);

}  // namespace ads
