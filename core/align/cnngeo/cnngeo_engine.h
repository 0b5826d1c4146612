#pragma once

#include <memory>

#include "core/align/cnngeo/warp_network.h"
#include "core/align/engine.h"
#include "core/features/patch_network.h"

namespace ads {

// The paper's method. `warps` alone makes the warp; `patches` finds the masks and judges the warp.
std::unique_ptr<Engine> make_cnngeo_engine(std::unique_ptr<WarpNetwork> warps,
                                           std::unique_ptr<PatchNetwork> patches, EngineInfo info);

}  // namespace ads
