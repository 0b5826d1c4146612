#pragma once

#include <optional>
#include <vector>

#include "core/geometry/affine.h"

namespace ads {

// Two points that show the same part of the object.
struct Match {
  Point in_target;
  Point in_source;
  double weight = 1;
};

// The weighted least-squares source_from_target; none if either side's points lie on a line.
std::optional<Affine> fit_affine(const std::vector<Match>& matches);

// Least squares in both directions at once, so that exchanging the images gives the inverse. It is
// mirrored if so asked, and is pulled towards the best similarity, which settles the direction that
// a thin object's matches leave open. A pull of 1 weighs as much as the matches' whole spread.
std::optional<Affine> fit_affine_both_ways(std::vector<Match> matches, bool mirrored, double pull);

struct RobustAffineOptions {
  double tolerance = 1;  // The error of a good match, in source pixels.
  bool mirrored = false;
  double max_anisotropy = 2.5;  // A flatter fit has collapsed onto a line of chance matches.
  int draws = 300;
  int refinements = 8;  // Rounds of reweighted least squares on the best draw.
};

struct RobustAffine {
  Affine source_from_target;
  double support = 0;  // The share of the matches' weight that agrees, within [0, 1].
};

// RANSAC: the affine, mirrored if so asked, that most matches agree with. Seeded, so repeatable.
std::optional<RobustAffine> fit_affine_robustly(const std::vector<Match>& matches,
                                                const RobustAffineOptions& options);

}  // namespace ads
