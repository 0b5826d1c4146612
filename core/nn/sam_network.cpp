#include "core/nn/sam_network.h"

#include <ATen/TensorOperators.h>
#include <c10/core/InferenceMode.h>

#include "core/nn/hiera.h"
#include "core/nn/sam_decoder.h"

namespace ads {
namespace {

// The neck's layer for a stage, counted from the finest, with the decoder's `after` folded in.
Dense neck_layer(const Weights& weights, int stage, const std::string& after,
                 const at::TensorOptions& options) {
  const std::string name = "vision_encoder.neck.convs." + std::to_string(3 - stage);
  if (after.empty()) return {weights, name, options};
  const at::Tensor second = array_from(weights, after + ".weight").flatten(1);
  return {second.mm(array_from(weights, name + ".weight").flatten(1)),
          second.mv(array_from(weights, name + ".bias")) + array_from(weights, after + ".bias"),
          options};
}

// Each square of four cells becomes one, with their features in a row.
at::Tensor quarters_joined(const at::Tensor& grid) {
  const int64_t half = grid.size(0) / 2;
  return grid.reshape({half, 2, half, -1}).transpose(1, 2).reshape({half, half, -1});
}

class SamNetwork : public PromptNetwork {
 public:
  SamNetwork(const Weights& weights, const at::TensorOptions& options)
      : backbone_(weights, options),
        neck_{neck_layer(weights, 0, "mask_decoder.conv_s0", options),
              neck_layer(weights, 1, "mask_decoder.conv_s1", options),
              neck_layer(weights, 2, {}, options), neck_layer(weights, 3, {}, options)},
        lone_image_(array_from(weights, "no_memory_embedding", options.device()) +
                    array_from(weights, "prompt_encoder.no_mask_embed.weight", options.device())),
        decoder_(weights) {}

  PromptEmbedding encode(const cv::Mat3b& square, const std::function<void(double)>& progress,
                         std::stop_token stop) override {
    CV_Assert(square.rows == square.cols && square.rows % 32 == 0);
    return with_plain_errors([&] {
      const c10::InferenceMode inference;
      std::vector<at::Tensor> grids = backbone_.forward(square, progress, stop);
      infer_in_parallel(static_cast<int>(grids.size()), [&](int i) {
        grids[i] = neck_.at(i)(grids[i].flatten(0, 1)).unflatten(0, {grids[i].size(0), -1});
      });
      const at::Tensor coarse =
          grids[2] + grids[3].repeat_interleave(2, 0).repeat_interleave(2, 1) + lone_image_;
      return PromptEmbedding{to_mat(coarse.flatten(0, 1)),
                             to_mat(quarters_joined(grids[1]).flatten(0, 1)),
                             to_mat(quarters_joined(quarters_joined(grids[0])).flatten(0, 1))};
    });
  }

  Proposals decode(const PromptEmbedding& image, const std::vector<PromptPoint>& prompt) override {
    return with_plain_errors([&] {
      const c10::InferenceMode inference;
      return decoder_.forward(image, prompt);
    });
  }

 private:
  Hiera backbone_;
  std::array<Dense, 4> neck_;
  at::Tensor lone_image_;  // Says that it is no frame of a video, and that no mask comes with it.
  SamDecoder decoder_;
};

}  // namespace

std::unique_ptr<PromptNetwork> make_sam_network(const Weights& weights, const Runtime& runtime) {
  return with_plain_errors(
      [&] { return std::make_unique<SamNetwork>(weights, start_runtime(runtime)); });
}

}  // namespace ads
