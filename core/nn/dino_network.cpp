#include "core/nn/dino_network.h"

#include <optional>

#include <ATen/ops/layer_norm.h>
#include <c10/core/InferenceMode.h>

#include "core/nn/mask_head.h"
#include "core/nn/pass_batcher.h"
#include "core/nn/rotation_head.h"
#include "core/nn/tuned_features.h"

namespace ads {
namespace {

class DinoNetwork : public PatchNetwork {
 public:
  DinoNetwork(const DinoWeights& weights, const Backend& backend)
      : backend_(backend), trunk_(weights.dinov2, backend) {
    const at::TensorOptions& options = backend.options;
    CV_Assert(weights.features != nullptr || weights.mask_head != nullptr);
    const VitConfig& config = trunk_.config();
    if (weights.features != nullptr) {
      check_features(*weights.features);
      tuned_.emplace(*weights.features, config, backend);
      if (weights.features->has_arrays_under(kRotationHeadPrefix))
        rotation_.emplace(*weights.features, config, options.device());
    }
    if (weights.mask_head != nullptr) untuned_.emplace(weights.dinov2, config, backend);
    for (const Framing framing : {Framing::scene, Framing::close_up}) {
      heads_.emplace(
          framing, MaskHead(untuned_ ? *weights.mask_head : head_within(*weights.features, framing),
                            config, options.device()));
    }
    if (backend.all_heads_at_once)
      batcher_.emplace(
          [this](std::span<const NetworkPass> passes) { return encode_all(passes, {}); });
  }

  Patches encode(const cv::Mat3b& rgb, Framing framing, std::stop_token stop) override {
    const NetworkPass pass{rgb, framing};
    return with_plain_errors(
        [&] { return batcher_ ? batcher_->encode(pass, stop) : encode_all({&pass, 1}, stop)[0]; });
  }

  cv::Mat1f surface_tokens(const cv::Mat3b& rgb, const std::stop_token& stop) override {
    return with_plain_errors([&] {
      const c10::InferenceMode inference;
      keep_operators_on_this_thread();
      const at::Tensor patches = trunk_.forward(rgb, stop).x.slice(0, 1);
      return to_mat(at::layer_norm(patches, {patches.size(1)}));
    });
  }

  std::string device() const override {
    return backend_.options.device().is_cuda() ? "cuda" : "cpu";
  }

  std::string precision() const override {
    if (backend_.packed && backend_.packed->int16) return "int16";
    return backend_.options.dtype() == at::kBFloat16 ? "bf16" : "fp32";
  }

 private:
  std::vector<Patches> encode_all(std::span<const NetworkPass> passes,
                                  const std::stop_token& stop) const try {
    const c10::InferenceMode inference;
    keep_operators_on_this_thread();
    std::vector<cv::Mat3b> pictures;
    for (const NetworkPass& pass : passes) pictures.push_back(pass.rgb);
    const std::vector<TrunkOutput> trunks = trunk_.forward_all(pictures, stop);
    const std::vector<Dinov2Output> outputs =
        (tuned_ ? tuned_ : untuned_)->forward_all(trunks, stop);
    const std::vector<Dinov2Output> for_head =
        tuned_ && untuned_ ? untuned_->forward_all(trunks, stop) : outputs;
    std::vector<Patches> seen;
    for (size_t i = 0; i < passes.size(); ++i) {
      const cv::Size grid = pictures[i].size() / kPatchSide;
      const at::Tensor logits = heads_.at(passes[i].framing)
                                    .forward(MaskHead::inputs_from(for_head[i], grid).unsqueeze(0));
      seen.push_back(
          {grid, to_mat(outputs[i].class_token), to_mat(outputs[i].tokens), to_mat(logits[0])});
      if (rotation_)
        seen.back().rotation_logits =
            to_mat(rotation_->forward(RotationHead::inputs_from(trunks[i])));
    }
    return seen;
  } catch (const c10::OutOfMemoryError&) {
    throw PassBatcher::OutOfMemory(
        "The GPU has too little free memory for one picture. Free some, or use --device cpu.");
  }

  Backend backend_;
  Dinov2Trunk trunk_;
  std::optional<Dinov2Top> tuned_;
  std::optional<Dinov2Top> untuned_;
  std::map<Framing, MaskHead> heads_;
  std::optional<RotationHead> rotation_;
  std::optional<PassBatcher> batcher_;
};

}  // namespace

std::unique_ptr<PatchNetwork> make_dino_network(const DinoWeights& weights,
                                                const Runtime& runtime) {
  return with_plain_errors(
      [&] { return std::make_unique<DinoNetwork>(weights, backend_for(runtime)); });
}

std::unique_ptr<PatchNetwork> make_batching_dino_network(const DinoWeights& weights,
                                                         const Runtime& runtime) {
  return with_plain_errors([&] {
    Backend backend(start_steady_runtime(runtime));
    backend.packed.reset();
    backend.all_heads_at_once = true;
    return std::make_unique<DinoNetwork>(weights, backend);
  });
}

}  // namespace ads
