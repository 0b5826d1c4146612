#pragma once

#include <optional>
#include <vector>

#include "core/nn/cpu/packed_block.h"
#include "core/nn/tensors.h"

namespace ads {

// The sizes of a DINOv2 backbone.
struct VitConfig {
  static constexpr int64_t kHeadWidth = PackedBlock::kHeadWidth;  // In every size of DINOv2.
  static constexpr double kEpsilon = 1e-6;

  int64_t width = 0;
  int64_t hidden = 0;  // Units in a block's MLP.
  int blocks = 0;
  int64_t trained_grid = 0;  // Patches along a side of the pictures that it was trained on.

  int64_t heads() const { return width / kHeadWidth; }

  // From the arrays' shapes, so that it cannot disagree with them. Throws if they are not DINOv2's.
  static VitConfig of(const Weights& weights);
};

// The start of the names of a block's arrays.
std::string block_prefix(int index);

// Where and how a block's sums are done.
struct Backend {
  // fp32 on the CPU gets the packed kernels.
  Backend(const at::TensorOptions& device_and_type);

  at::TensorOptions options;
  std::optional<Arithmetic> packed;  // Without it, they go through LibTorch's operators.
  bool all_heads_at_once;  // In those. It saves a GPU's launches, but spills a CPU's cache.
};

// Starts the runtime, for a network that decides a warp.
Backend backend_for(const Runtime& runtime);

// One of DINOv2's blocks. In LibTorch its matrices are too small to share out one at a time, so
// each core gets a shard: whole heads of the attention, then whole hidden units of the MLP. No sum
// is split among cores, or its rounding would depend on how many there are.
class VitBlock {
 public:
  VitBlock(const Weights& weights, const VitConfig& config, int index, const Backend& backend);

  // Updates `x`, a row per token in fp32: bf16 would round away the blocks' small updates. It holds
  // pictures of `lengths` tokens, one after another. Returns how much each picture's first token
  // attends to each of its tokens, a column per head.
  at::Tensor apply(const at::Tensor& x, at::IntArrayRef lengths) const;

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

  std::optional<PackedBlock> packed_;
  bool all_heads_at_once_;
  Half attention_;
  Half mlp_;
};

}  // namespace ads
