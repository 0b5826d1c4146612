#pragma once

#include "core/align/fit/halfway.h"
#include "core/align/fit/term.h"
#include "core/geometry/affine_fit.h"

namespace ads {

// Pulls matched points onto each other. A point may have several candidate partners, of which those
// within about `reach` of the field prevail. The matches' weights sum to 1 at most.
TermValue match_term(const std::vector<Match>& matches, const HalfwayFrame& frame,
                     const LatticeField& field, double reach);

}  // namespace ads
