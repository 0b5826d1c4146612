#pragma once

#include "core/run/runner.h"

namespace ads {

// The ground truth that reaches the engine. A report must say so.
struct TruthGiven {
  bool boxes = false;  // Both objects' true boxes choose them.
  bool hull = false;   // The convex hull of the source's keypoints is its mask.
};

// A pair's images with what is true of them.
struct Trial {
  LoadedPair images;
  PairRow truth;
  Method method = {};
};

// Both images saved as JPEG of quality 95; or the source moved a pixel right and the target a pixel
// down; or each in the other's place. The truth and the choices of object follow the images.
Trial altered(Trial trial, Retrial retrial);

// Throws an Error if the trial lacks the truth that is to be given.
std::shared_ptr<const Comparison> run_trial(const Runner& runner, const Trial& trial,
                                            TruthGiven given);

}  // namespace ads
