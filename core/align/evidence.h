#pragma once

#include <optional>

#include "core/align/doubt.h"

namespace ads {

// What speaks for a warp, measured over the object once it is fitted.
struct Evidence {
  double kind = 0;         // The likeness of the tokens that it lays on each other,
  double parts = 0;        // and of what sets them apart within the object.
  double silhouettes = 0;  // Their IoU.
  double edges = 0;        // See EdgeCue.
  double anisotropy = 1;   // Of the pose.

  // Below this IoU the silhouettes do not meet. It allows for a mask that took in a neighbour.
  double least_silhouettes = 0.4;

  // For choosing between two warps of one pair.
  double merit() const { return parts + 0.5 * (silhouettes + edges); }
};

// Within [0, 1]; below one half, the warp should not be trusted.
double confidence_from(const Evidence& evidence);

// Why not, if not.
std::optional<Doubt> doubt_from(const Evidence& evidence);

}  // namespace ads
