#pragma once

#include "core/geometry/affine_fit.h"

namespace ads {

// The least-squares target_from_source that only scales, turns and shifts, after mirroring if so
// asked. None where it would shrink the source to a point.
std::optional<Affine> nearest_similarity(const std::vector<Match>& matches, bool mirrored);

// The angle of the similarity nearest to `transform`, in degrees clockwise within [-180, 180]. Of a
// mirrored one, it is the turn that follows a mirroring from left to right.
double turn_of(const Affine& transform);

}  // namespace ads
