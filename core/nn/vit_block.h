#pragma once

#include <vector>

#include "core/nn/tensors.h"

namespace ads {

// One of DINOv2-small's twelve blocks. Its matrices are too small to share out one at a time, so
// each core gets a shard: whole heads of the attention, then whole hidden units of the MLP. No sum
// is split among cores, or its rounding would depend on how many there are.
class VitBlock {
 public:
  static constexpr int64_t kWidth = 384;
  static constexpr int64_t kHeads = 6;
  static constexpr double kEpsilon = 1e-6;

  VitBlock(const Weights& weights, const std::string& prefix, const at::TensorOptions& options);

  // Updates `x`, a row per token in fp32: bf16 would round away the blocks' small updates. Returns
  // how much the first token attends to each of the others, a column per head.
  at::Tensor apply(const at::Tensor& x) const;

 private:
  struct Shard {
    at::Tensor in;
    at::Tensor in_bias;
    // Which of the inner layer's columns it fills.
    int64_t first_column = 0;
  };
  // The update is f(input · in + in_bias) · out + out_bias.
  struct Half {
    at::Tensor norm_weight;
    at::Tensor norm_bias;
    std::vector<Shard> shards;
    at::Tensor out;
    at::Tensor out_bias;
  };

  template <typename Activate>
  static void add_update(const at::Tensor& x, const Half& half, const Activate& activate);

  Half attention_;
  Half mlp_;
};

}  // namespace ads
