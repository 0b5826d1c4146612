#include "core/align/dino/hypothesis.h"

#include <cmath>

namespace ads {
namespace {

Cues with_silhouettes(Cues cues, const BySide<ObjectView>& views) {
  if (views.source.silhouette.empty() || views.target.silhouette.empty()) return cues;
  cues.silhouettes = by_side([&](Side side) {
    return Silhouette{views[side].silhouette, views[side].features->crop, views[side].exact};
  });
  return cues;
}

}  // namespace

double pose_prior(const Affine& source_from_target, const RotationPrior& rotations,
                  const HypothesisOptions& options) {
  return (source_from_target.determinant() < 0 ? options.mirror : 0) -
         options.rotation * std::log(rotations.chance_of(source_from_target));
}

double coarse_score(const PoseHypothesis& pose, double prior) {
  // About how much the cost rises as the logarithm of the support falls by 1.
  constexpr double kCostOfSupport = 0.22;
  return std::log(pose.support) - prior / kCostOfSupport;
}

FittedHypothesis::FittedHypothesis(const Affine& source_from_target, double pose_prior,
                                   const Cues& cues, BySide<ObjectView> close_ups,
                                   const DinoOptions& options, const std::stop_token& stop)
    : pose(source_from_target),
      views(std::move(close_ups)),
      fit(source_from_target, with_silhouettes(cues, views), options.fit, stop),
      evidence(evidence_for([this](Point p) { return fit.in_source(p); }, source_from_target, views,
                            cues.matches)) {
  evidence.edges = fit.edge_agreement();
  constexpr double kLeastEnergy = 0.05;  // About what a second photograph of one object leaves.
  // On a plain surface tokens are noise, so they too give way to edges that agree almost wholly.
  const double features = options.hypotheses.features * options.fit.share_left_by(evidence.edges);
  const double trust = has_exact_silhouettes() ? options.hypotheses.exact_prior : 1;
  cost = std::log(kLeastEnergy + fit.energy().total() + features * (1 - evidence.parts)) +
         pose_prior * trust;
  if (uprightness(pose) < options.hypotheses.least_uprightness)
    turn_cost = trust * options.hypotheses.symmetry * std::pow(std::max(evidence.edges, 0.0), 2);
}

}  // namespace ads
