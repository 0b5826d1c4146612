#pragma once

#include <memory>

#include "core/align/dino/dino_options.h"
#include "core/segment/selector.h"

namespace ads {

// Fits the warp to matches between DINOv2 tokens; docs/engines.md gives the steps.
std::unique_ptr<Engine> make_dino_engine(
    std::unique_ptr<PatchNetwork> network, PromptModel prompts, EngineInfo info,
    std::function<DinoOptions(Quality)> options = DinoOptions::of);

}  // namespace ads
