#pragma once

#include "core/analysis/inspection/reference.h"
#include "core/run/runner.h"

namespace ads {

// The anomaly of a part that is a good one's mirror image.
constexpr double kMirroredAnomaly = 4;

// What both judges make of a part. No limit has a say in it.
struct Examination {
  std::shared_ptr<const Comparison> comparison;  // With the exemplar as its source.
  PartView view;
  std::optional<PlaceScores> places = {};
  Crop crop = {};
  std::optional<PatchScores> patches = {};
  bool mirrored = false;  // Where good parts are not.
  CueValues cues = {};    // Over their tolerances.

  double anomaly() const { return std::max(cues.greatest(), mirrored ? kMirroredAnomaly : 0); }
};

// `images` are the exemplar and the part. Throws Cancelled, or an Error for a part of which nothing
// can be seen.
Examination examine(const Runner& runner, const PairSpec& pair, const LoadedPair& images,
                    const Reference& reference);

// Whether some of what should be judged is out of the picture.
bool is_cut_off(const Examination& made, const Reference& reference);

}  // namespace ads
