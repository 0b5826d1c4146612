#pragma once

#include "core/features/patch_network.h"
#include "core/nn/weights.h"

// The layout of a features file: DINOv2's top under its own names, a mask head for each
// framing, and perhaps a rotation head.
namespace ads {

constexpr auto kFeaturesFormat = "ads-features";
constexpr auto kFeaturesVersion = "1";

constexpr auto kRotationHeadPrefix = "rotation_head.";

inline std::string head_prefix(Framing framing) {
  return framing == Framing::scene ? "scene_head." : "close_up_head.";
}

// Throws unless `weights` is such a file, of this version.
void check_features(const Weights& weights);

// One of its heads, as a mask head's file.
Weights head_within(const Weights& features, Framing framing);

}  // namespace ads
