#include "core/align/dino/dino_options.h"

namespace ads {

DinoOptions DinoOptions::of(Quality quality) {
  DinoOptions options;
  if (quality == Quality::fast) return options;
  options.finder.scene_patches = 400;
  options.finder.close_up_patches = 640;
  options.finder.least_framing = 0.8;
  options.tokens.temperature = 0.025;
  // Finer matches bear more strain, which reaches more parts.
  RefinementOptions& refinement = options.refinement;
  refinement.unlike.matches = 14;
  refinement.firm_stretching = 0;
  refinement.balance = {.size = 1000, .shape = 0};
  refinement.stiffness.easy_strain = 0.5;
  refinement.stiffness.most_strain = 0.8;
  refinement.finest = 4;
  options.parts = PartFitOptions();
  return options;
}

}  // namespace ads
