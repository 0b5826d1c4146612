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
  Weights head = MaskHead::file_of({});
  const std::string prefix = head_prefix(framing);
  for (const auto& [name, array] : features.arrays) {
    if (name.starts_with(prefix)) head.arrays[name.substr(prefix.size())] = array;
  }
  return head;
}

}  // namespace ads
