#pragma once

#include "core/align/dino/dino_options.h"
#include "core/align/evidence.h"
#include "core/align/rotation_prior.h"

namespace ads {

// The cost of a pose before the two images are compared.
double pose_prior(const Affine& source_from_target, const RotationPrior& rotations,
                  const HypothesisOptions& options);

// The logarithm of a pose's support, less its prior. It says which are worth fitting.
double coarse_score(const PoseHypothesis& pose, double prior);

// A pose with its warp, and all that speaks for them.
struct FittedHypothesis {
  // Fits the coarse levels. The cues get the views' silhouettes.
  FittedHypothesis(const Affine& source_from_target, double pose_prior, const Cues& cues,
                   BySide<ObjectView> close_ups, const DinoOptions& options,
                   const std::stop_token& stop);

  bool has_exact_silhouettes() const { return views.source.exact && views.target.exact; }

  Affine pose;
  BySide<ObjectView> views;
  WarpFit fit;
  Evidence evidence;
  double cost = 0;       // See HypothesisOptions,
  double turn_cost = 0;  // and its `symmetry`.
};

}  // namespace ads
