#pragma once

#include <optional>
#include <stop_token>

#include "core/nn/layers.h"

namespace ads {

// The backbone of SAM 2.1 tiny: a vision transformer in four stages, each on a grid half as wide as
// the one before, which mostly attends within windows.
class Hiera {
 public:
  Hiera(const Weights& weights, const at::TensorOptions& options);

  // Each stage's tokens, as rows × columns × channels. `progress` hears the share that is done.
  std::vector<at::Tensor> forward(const cv::Mat3b& square,
                                  const std::function<void(double)>& progress,
                                  const std::stop_token& stop) const;

 private:
  struct Block {
    int64_t window;  // Its side in the block's input; 0 is the whole grid.
    LayerNorm before_attention;
    Dense qkv;
    Dense after_attention;
    LayerNorm before_mlp;
    Dense mlp_in;
    Dense mlp_out;
    // In a stage's first block, which halves the grid, this widens the shortcut.
    std::optional<Dense> widen;
  };

  at::Tensor embed(const cv::Mat3b& square) const;
  static at::Tensor apply(const Block& block, const at::Tensor& grid);

  at::Device device_;
  Dense patches_;
  at::Tensor broad_places_;
  at::Tensor window_places_;
  std::vector<Block> blocks_;
};

}  // namespace ads
