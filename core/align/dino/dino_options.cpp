#include "core/align/dino/dino_options.h"

namespace ads {

DinoOptions DinoOptions::of(Quality quality) {
  DinoOptions options;
  if (quality == Quality::fast) return options;
  options.finder.scene_patches = 400;
  options.finder.close_up_patches = 640;
  options.finder.least_framing = 0.8;
  options.refinement.finest = 4;
  return options;
}

}  // namespace ads
