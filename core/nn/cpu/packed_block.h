#pragma once

#include "core/nn/cpu/packed_layer.h"

namespace ads {

// Half of a transformer's block. It adds f(norm(x) · inᵀ + in_bias) · outᵀ + out_bias to x.
template <typename Matrix>
struct BlockHalf {
  Matrix norm_weight;
  Matrix norm_bias;
  Matrix in;
  Matrix in_bias;
  Matrix out;
  Matrix out_bias;
};
using HalfWeights = BlockHalf<cv::Mat1f>;

// A block on the CPU's own kernels. Each core takes a run of tokens through all that needs no
// other token, while they stay in its cache, so the cores wait for each other only twice.
class PackedBlock {
 public:
  static constexpr int kHeadWidth = 64;

  // The attention's `in` gives each head's queries, keys and values in turn.
  PackedBlock(const HalfWeights& attention, const HalfWeights& mlp, float epsilon,
              const Arithmetic& arithmetic);

  // Updates `x`, a row per token of one picture. Returns how much the first token attends to each,
  // a row per head.
  cv::Mat1f apply(const cv::Mat1f& x) const;

 private:
  struct Half {
    cv::Mat1f norm_weight;
    cv::Mat1f norm_bias;
    PackedLayer in;
    PackedLayer out;
  };

  cv::Mat1f inner_of(const Half& half, const cv::Mat1f& x) const;

  const Kernels* kernels_;
  float epsilon_;
  Half attention_;
  Half mlp_;
};

}  // namespace ads
