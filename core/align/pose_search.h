#pragma once

#include <optional>

#include "core/match/candidates.h"

namespace ads {

struct PoseOptions {
  // The error of a good match, as a share of the object's RMS radius: for RANSAC, and then for EM.
  // The second is wide, so that there is one optimum and RANSAC's luck does not show in the result.
  double inlier_tolerance = 0.35;
  double tolerance = 0.4;
  int draws = 300;
  int rounds = 12;
  double weight_power = 0.7;      // See MatchCandidates::expected().
  double similarity_pull = 0.02;  // See fit_affine_both_ways().
  // How much more merit a mirrored pose, and one turned by a right angle, need than an
  // upright one; upside down costs twice that. Photographs are mostly upright, and silhouettes can
  // fit a mirror image by luck.
  double mirror_cost = 0.12;
  double turn_cost = 0.11;
};

struct PoseHypothesis {
  Affine source_from_target;
  double support = 0;  // The weight of the matches that agree with it, within [0, 1].
};

// The best pose of the given hand, by RANSAC on nearest neighbours and then settle_pose().
std::optional<PoseHypothesis> find_pose(const MatchCandidates& candidates, bool mirrored,
                                        const PoseOptions& options);

// EM from `start`, keeping its hand. Exchanging the images gives the inverse.
PoseHypothesis settle_pose(const MatchCandidates& candidates, const Affine& start,
                           const PoseOptions& options);

// The cosine of the angle by which the pose turns the vertical.
double uprightness(const Affine& source_from_target);

// What is held against a pose before any evidence, in units of Evidence::merit().
double prior_cost(const Affine& source_from_target, const PoseOptions& options);

}  // namespace ads
