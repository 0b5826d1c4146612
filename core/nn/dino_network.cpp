#include "core/nn/dino_network.h"

#include <c10/core/InferenceMode.h>

#include "core/nn/mask_head.h"

namespace ads {
namespace {

class DinoNetwork : public PatchNetwork {
 public:
  DinoNetwork(const Weights& dinov2, const Weights& mask_head, const at::TensorOptions& options)
      : options_(options),
        trunk_(dinov2, options),
        top_(dinov2, trunk_.config(), options),
        head_(mask_head, trunk_.config(), options.device()) {}

  Patches look(const cv::Mat3b& rgb, std::stop_token stop) override {
    return with_plain_errors([&] {
      const c10::InferenceMode inference;
      const cv::Size grid = rgb.size() / kPatchSide;
      const Dinov2Output output = top_.forward(trunk_.forward(rgb, stop), stop);
      const at::Tensor logits = head_.forward(MaskHead::inputs_from(output, grid).unsqueeze(0));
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
  Dinov2Top top_;
  MaskHead head_;
};

}  // namespace

std::unique_ptr<PatchNetwork> make_dino_network(const Weights& dinov2, const Weights& mask_head,
                                                const Runtime& runtime) {
  return with_plain_errors(
      [&] { return std::make_unique<DinoNetwork>(dinov2, mask_head, start_runtime(runtime)); });
}

}  // namespace ads
