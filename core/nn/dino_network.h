#pragma once

#include <memory>

#include "core/features/patch_network.h"
#include "core/nn/runtime.h"
#include "core/nn/weights.h"

namespace ads {

struct DinoWeights {
  const Weights& dinov2;
  // From `ads train features`. Without them the tokens are untuned, and a mask head is needed.
  const Weights* features = nullptr;
  // From `ads train mask`. It reads untuned tokens, and stands in for the features' own heads.
  const Weights* mask_head = nullptr;
};

// Any number of threads may use it at once. On CUDA their passes are batched together.
std::unique_ptr<PatchNetwork> make_dino_network(const DinoWeights& weights, const Runtime& runtime);

// What that gives on CUDA, on any device, so that it can be tested without a GPU.
std::unique_ptr<PatchNetwork> make_batching_dino_network(const DinoWeights& weights,
                                                         const Runtime& runtime);

}  // namespace ads
