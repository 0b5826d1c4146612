#pragma once

#include "core/align/evidence.h"
#include "core/segment/subject.h"

namespace ads {

struct Refined {
  Warp source_from_target;
  Mask target_mask;
  Evidence evidence;
};

// How far a rough pose can be trusted.
enum class Start { rough, exact };

// Looks at the target in the source's pose, matches patches locally, and fits the whole warp.
// `target_mask` is the target's own, where it has one.
Refined refine(PatchNetwork& network, const Subject& source, const Image& target,
               const std::optional<Mask>& target_mask, const Affine& source_from_target,
               Start start, const std::stop_token& stop);

}  // namespace ads
