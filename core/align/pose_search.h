#pragma once

#include <optional>

#include "core/geometry/affine_fit.h"

namespace ads {

struct PoseOptions {
  // The error of a good match, as a share of the matches' RMS radius. It is wide, so that there is
  // one optimum and RANSAC's luck does not show in the result.
  double reach = 0.5;
  double similarity_pull = 0.02;  // See fit_affine_both_ways().
  double draws = 150;
};

struct PoseHypothesis {
  Affine source_from_target;
  double support = 0;  // The weight of the matches that agree with it.
};

// The best pose, mirrored or not, by RANSAC on the strongest matches and then settle_pose().
std::optional<PoseHypothesis> find_pose(const std::vector<Match>& matches, bool mirrored,
                                        const PoseOptions& options);

// Reweighted least squares from `start`, mirrored if that is. Exchanging the images gives the
// inverse.
PoseHypothesis settle_pose(const std::vector<Match>& matches, const Affine& start,
                           const PoseOptions& options);

// The cosine of the angle by which the pose turns the vertical.
double uprightness(const Affine& source_from_target);

}  // namespace ads
