#pragma once

#include <memory>

#include "core/align/cnngeo/warp_network.h"
#include "core/nn/runtime.h"
#include "core/nn/weights.h"

namespace ads {

// `weights` has the arrays `affine.*`, `tps.*` and `backbone.*`, and `tps_backbone.*` where the
// second network has a backbone of its own.
std::unique_ptr<WarpNetwork> make_cnngeo_network(const Weights& weights, const Runtime& runtime);

}  // namespace ads
