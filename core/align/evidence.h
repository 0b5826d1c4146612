#pragma once

#include <optional>

#include "core/align/doubt.h"
#include "core/match/token_match.h"

namespace ads {

// What speaks for a warp, measured over the object once it is fitted.
struct Evidence {
  Likeness likeness;
  double silhouettes = 0;  // Their IoU.
  double edges = 0;        // See EdgeCue.
  double anisotropy = 1;   // Of the pose.

  // Below these, the warp has not joined the objects. The first allows for a mask that took in a
  // neighbour.
  double least_silhouettes = 0.4;
  double least_kind = 0.22;

  // For choosing between two warps of one pair.
  double merit() const { return likeness.parts + 0.5 * (silhouettes + edges); }
};

// Within [0, 1]; below one half, the warp should not be trusted.
double confidence_from(const Evidence& evidence);

// Why not, if not.
std::optional<Doubt> doubt_from(const Evidence& evidence);

}  // namespace ads
