#pragma once

#include <memory>

#include "core/features/patch_network.h"
#include "core/models/weights.h"
#include "core/nn/runtime.h"

namespace ads {

// Make it and use it on one thread: LibTorch keeps its thread count and buffers per thread.
std::unique_ptr<PatchNetwork> make_dino_network(const Weights& dinov2, const Weights& mask_head,
                                                const Runtime& runtime);

}  // namespace ads
