#pragma once

#include "core/align/subject.h"

namespace ads {

// The target's object, seen well enough for a rough pose.
struct Sighting {
  const Image& image;
  Mask object;
  Described patches;
};

// The rough source_from_target between two objects, at any angle and mirrored or not. The upright,
// unmirrored reading stands unless another is clearly better. None where nothing fits.
std::optional<Affine> search_pose(PatchNetwork& network, const Subject& source,
                                  const Sighting& target, const std::stop_token& stop);

}  // namespace ads
