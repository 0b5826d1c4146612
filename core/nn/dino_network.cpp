#include "core/nn/dino_network.h"

#include <optional>

#include <c10/core/InferenceMode.h>

#include "core/nn/mask_head.h"
#include "core/nn/tuned_features.h"

namespace ads {
namespace {

MaskHead head_within(const Weights& features, Framing framing, const VitConfig& config,
                     at::Device device) {
  Weights head = MaskHead::file_of({});
  const std::string prefix = head_prefix(framing);
  for (const auto& [name, array] : features.arrays) {
    if (name.starts_with(prefix)) head.arrays[name.substr(prefix.size())] = array;
  }
  return {head, config, device};
}

class DinoNetwork : public PatchNetwork {
 public:
  DinoNetwork(const DinoWeights& weights, const at::TensorOptions& options)
      : options_(options), trunk_(weights.dinov2, options) {
    CV_Assert(weights.features != nullptr || weights.mask_head != nullptr);
    const VitConfig& config = trunk_.config();
    if (weights.features != nullptr) {
      if (weights.features->says("format") != kFeaturesFormat ||
          weights.features->says("version") != kFeaturesVersion) {
        throw std::runtime_error(
            "The features' file was not written by `ads train features`, or needs a newer ads.");
      }
      tuned_.emplace(*weights.features, config, options);
    }
    if (weights.mask_head != nullptr) untuned_.emplace(weights.dinov2, config, options);
    for (const Framing framing : {Framing::scene, Framing::close_up}) {
      heads_.emplace(framing,
                     untuned_ ? MaskHead(*weights.mask_head, config, options.device())
                              : head_within(*weights.features, framing, config, options.device()));
    }
  }

  Patches look(const cv::Mat3b& rgb, Framing framing, std::stop_token stop) override {
    return with_plain_errors([&] {
      const c10::InferenceMode inference;
      const cv::Size grid = rgb.size() / kPatchSide;
      const TrunkOutput trunk = trunk_.forward(rgb, stop);
      const Dinov2Output output = (tuned_ ? tuned_ : untuned_)->forward(trunk, stop);
      const Dinov2Output for_head = tuned_ && untuned_ ? untuned_->forward(trunk, stop) : output;
      const at::Tensor logits =
          heads_.at(framing).forward(MaskHead::inputs_from(for_head, grid).unsqueeze(0));
      return Patches{grid, to_mat(output.class_token), to_mat(output.tokens), to_mat(logits[0])};
    });
  }

  std::string device() const override { return options_.device().is_cuda() ? "cuda" : "cpu"; }

  std::string precision() const override {
    return options_.dtype() == at::kBFloat16 ? "bf16" : "fp32";
  }

 private:
  at::TensorOptions options_;
  Dinov2Trunk trunk_;
  std::optional<Dinov2Top> tuned_;
  std::optional<Dinov2Top> untuned_;
  std::map<Framing, MaskHead> heads_;
};

}  // namespace

std::unique_ptr<PatchNetwork> make_dino_network(const DinoWeights& weights,
                                                const Runtime& runtime) {
  return with_plain_errors(
      [&] { return std::make_unique<DinoNetwork>(weights, start_runtime(runtime)); });
}

}  // namespace ads
