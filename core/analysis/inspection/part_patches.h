#pragma once

#include "core/analysis/inspection/part_view.h"
#include "core/analysis/inspection/patch_model.h"

namespace ads {

// Where the template's regions lie on a part: by the warp if that can be relied on, and else at the
// same place in the picture.
Warp template_from_part(const Comparison& comparison);

// The patches of the comparison's target: of its whole picture, or of a region that was drawn. What
// is not judged is painted over first, since every token feels the whole picture. There are no
// tokens if the engine has no network, or nothing that is judged is in the picture.
PartPatches patches_of(const Comparison& comparison, const PartFrame& frame, Engine& engine,
                       const std::stop_token& stop);

}  // namespace ads
