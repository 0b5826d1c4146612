#pragma once

#include <memory>

#include "core/nn/runtime.h"
#include "core/nn/weights.h"
#include "core/segment/prompt_network.h"

namespace ads {

// From the weights of facebook/sam2.1-hiera-tiny. Make it and use it on one thread.
std::unique_ptr<PromptNetwork> make_sam_network(const Weights& weights, const Runtime& runtime);

}  // namespace ads
