#pragma once

#include "core/geometry/affine_fit.h"
#include "core/measure/findings/finding.h"
#include "core/measure/findings/parts.h"

namespace ads {

// The one thing that is said to have happened to a part, about its joint.
enum class PartMove { scaled, turned, lengthened, widened, shifted };

// The method, applied again to one part: the rest of the object is aligned by an affine, and the
// part then has a pose of its own. Errors are sums of squares, in the matches' units.
struct FittedPart {
  ObjectPart part;
  PartMove move = PartMove::scaled;
  PartChange change = {};
  Point axis = {};        // From the joint towards the middle, of unit length.
  double share = 0;       // Of the matches.
  double departure = 0;   // The part's error, under the affine of the rest.
  double part_error = 0;  // What the move leaves of it.
  double rest_error = 0;
  Affine target_from_source = {};  // Of the rest.
  Affine move_in_target = {};

  double error() const { return part_error + rest_error; }
};

// The part is of the source. None where the part or the rest has too few matches.
std::optional<FittedPart> fit_part(const ObjectPart& part, const std::vector<Match>& matches);

}  // namespace ads
