#pragma once

#include <stop_token>
#include <vector>

#include "core/nn/vit_block.h"

namespace ads {

// DINOv2-small (ViT-S/14), from the weights of facebook/dinov2-small. For inference only.
class Dinov2 {
 public:
  static constexpr int64_t kWidth = VitBlock::kWidth;
  static constexpr int64_t kHeads = VitBlock::kHeads;

  // In fp32, and with a row per patch but for the first.
  struct Output {
    at::Tensor gist;       // The class token, after the last LayerNorm.
    at::Tensor tokens;     // After the last LayerNorm.
    at::Tensor early;      // After a few blocks, where edges are still sharp.
    at::Tensor attention;  // The class token's, in the last block: a column per head.
  };

  Dinov2(const Weights& weights, const at::TensorOptions& options);

  // One picture at a time, so that its tokens never depend on what else is in a batch.
  Output forward(const cv::Mat3b& rgb, const std::stop_token& stop) const;

 private:
  struct Layer {
    at::Tensor weight;
    at::Tensor bias;
  };

  at::Tensor embed(const cv::Mat3b& rgb) const;

  at::TensorOptions options_;
  Layer patches_;
  at::Tensor class_token_;  // With its position added.
  at::Tensor positions_;
  std::vector<VitBlock> blocks_;
  Layer last_norm_;
};

}  // namespace ads
