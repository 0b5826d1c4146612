#include "core/nn/tuned_features.h"

#include "core/nn/mask_head.h"

namespace ads {

void check_features(const Weights& weights) {
  if (weights.says("format") != kFeaturesFormat || weights.says("version") != kFeaturesVersion) {
    throw std::runtime_error(
        "The features' file was not written by `ads train features`, or needs a newer ads.");
  }
}

Weights head_within(const Weights& features, Framing framing) {
  Weights head = MaskHead::empty_file();
  copy_arrays(features, head_prefix(framing), head, "");
  return head;
}

}  // namespace ads
