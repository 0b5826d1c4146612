#pragma once

#include "core/align/subject.h"

namespace ads {

// The rough source_from_target between two objects, at any angle and mirrored or not. The upright,
// unmirrored reading stands unless another is clearly better. None where nothing fits.
std::optional<Affine> search_pose(PatchNetwork& network, const Subject& source,
                                  const Subject& target, const Image& target_image,
                                  const std::stop_token& stop);

}  // namespace ads
