#pragma once

#include "core/analysis/atlas/atlas.h"

namespace ads {

// The similarity, an image_from_template, under which the template's object correlates best with
// the image. It tries every place and rotation, at scales near `scale`, and needs no engine. There
// is none if an object of such a scale would be a speck, or far larger than the image.
std::optional<Affine> scan_poses(const Atlas& atlas, const Image& image, double scale,
                                 bool may_mirror);

}  // namespace ads
