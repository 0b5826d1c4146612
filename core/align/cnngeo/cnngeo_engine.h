#pragma once

#include <memory>

#include "core/align/cnngeo/warp_network.h"
#include "core/align/engine.h"
#include "core/segment/selector.h"

namespace ads {

// How images become the networks' pictures. Networks must get what they were trained on, and
// CNNGeometric's authors sample bilinearly, with no filter.
enum class WarpResizing { filtered, as_authors };

// The paper's method. `warps` alone makes the warp; `patches` finds the masks and judges the warp.
std::unique_ptr<Engine> make_cnngeo_engine(std::unique_ptr<WarpNetwork> warps,
                                           std::unique_ptr<PatchNetwork> patches,
                                           PromptModel prompts, EngineInfo info,
                                           WarpResizing resizing);

}  // namespace ads
