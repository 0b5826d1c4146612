#pragma once

#include <stop_token>
#include <vector>

#include "core/nn/vit_block.h"

// DINOv2 of any size, from weights named as in `transformers`, for inference. It comes in two
// parts, so that one trunk can serve a tuned top and the untuned one alike.
namespace ads {

constexpr int kTopBlocks = 4;

// In fp32.
struct TrunkOutput {
  at::Tensor x;      // The class token, then a row per patch.
  at::Tensor early;  // The patches after a few blocks, where edges are still sharp.
};

// In fp32, and with a row per patch but for the first.
struct Dinov2Output {
  at::Tensor class_token;  // After the last LayerNorm.
  at::Tensor tokens;       // Likewise.
  at::Tensor early;
  at::Tensor attention;  // The class token's, in the last block: a column per head.
};

// The embedding, and all blocks but the last kTopBlocks.
class Dinov2Trunk {
 public:
  Dinov2Trunk(const Weights& weights, const Backend& backend);

  const VitConfig& config() const { return config_; }

  TrunkOutput forward(const cv::Mat3b& rgb, const std::stop_token& stop) const;
  // Pictures of any sizes. Their tokens go through the linear layers together, with no padding.
  std::vector<TrunkOutput> forward_all(const std::vector<cv::Mat3b>& pictures,
                                       const std::stop_token& stop) const;

 private:
  struct Layer {
    at::Tensor weight;
    at::Tensor bias;
  };

  at::Tensor embed(const cv::Mat3b& rgb) const;

  VitConfig config_;
  at::TensorOptions options_;
  Layer patches_;
  at::Tensor class_token_;  // With its position added.
  at::Tensor positions_;
  std::vector<VitBlock> blocks_;
};

// The last kTopBlocks blocks and the last LayerNorm. `weights` need hold no more than those.
class Dinov2Top {
 public:
  Dinov2Top(const Weights& weights, const VitConfig& config, const Backend& backend);

  Dinov2Output forward(const TrunkOutput& trunk, const std::stop_token& stop) const;
  std::vector<Dinov2Output> forward_all(const std::vector<TrunkOutput>& trunks,
                                        const std::stop_token& stop) const;

 private:
  std::vector<VitBlock> blocks_;
  at::Tensor norm_weight_;
  at::Tensor norm_bias_;
};

}  // namespace ads
