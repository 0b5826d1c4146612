#pragma once

#include "core/align/refine/refinement.h"
#include "core/geometry/supple_step.h"

namespace ads {

// Lengths are in the halfway frame.
struct PartFitOptions {
  double spacing = 10;  // Of the lattice; wider if it would have more than `most_nodes`.
  double most_nodes = 600;
  double margin = 12;  // Around the objects.
  // The error of a good match. Its kernel is Cauchy's, so a part that is far off still pulls.
  double reach = 20;
  // A place weighs by its share of the object plus this, and by its partners' odds to this power.
  double background_share = 0.02;
  double odds_power = 0.25;
  double anchoring = 1e-3;  // To the refined warp, all nodes together.
  Suppleness suppleness = {};
  int rounds = 12;
  // Edges join like objects more exactly than matches can. This stage moves the warp half as far
  // where they agree by this much; it fades the more abruptly the higher `like_power` is.
  double like_agreement = 0.28;
  double like_power = 10;
};

// A last stage for unlike objects: each part of the target is taken to its likeliest partners,
// however far that strains the warp, short of a fold. The other way round, other parts would
// prevail, so the result is not the inverse of that one.
Warp fit_parts(const Refined& refined, const Cues& cues, const PartFitOptions& options,
               const std::stop_token& stop);

}  // namespace ads
