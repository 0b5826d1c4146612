#pragma once

#include "core/geometry/affine_fit.h"
#include "core/measure/appearance/joined_view.h"

namespace ads {

// Lengths are in the view's pixels.
struct SurfaceMatchOptions {
  double least_correlation = 0.6;
  double least_lead = 0.08;  // Over the next peak. Along a straight edge there is none.
  double noise = 2.5;        // In grey levels. Fainter grain counts for less.
  // A match stands where that many of the patches two cells away agree with it this closely.
  int least_neighbours = 2;
  double agreement = 2;
};

// The places at which both pictures show the very same grain, print or markings.
struct SurfaceMatches {
  std::vector<Match> matches;  // Between the view's two pictures, so the warp's errors.
  double share = 0;            // Of the object.
};

// Block matching by normalised cross-correlation, within the masks and starting from the warp.
SurfaceMatches match_surface(const JoinedView& view, const SurfaceMatchOptions& options = {});

}  // namespace ads
