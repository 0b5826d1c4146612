#pragma once

#include <memory>

#include "core/align/engine.h"
#include "core/features/patch_network.h"

namespace ads {

// Fits the warp to matches between DINOv2 tokens; docs/engines.md gives the steps.
std::unique_ptr<Engine> make_dino_engine(std::unique_ptr<PatchNetwork> network, EngineInfo info);

}  // namespace ads
