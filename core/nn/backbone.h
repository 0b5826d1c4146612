#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "core/nn/tensors.h"

namespace ads {

// A frozen ResNet of any depth up to `layer3`, or VGG-16 up to `pool4`. The arrays under `prefix`,
// named as in torchvision, decide which.
class Backbone {
 public:
  Backbone(const Weights& weights, const std::string& prefix, const at::TensorOptions& options);

  // From height × width × 3 as imagenet_pixels() gives, to a row of unit length in fp32 for each
  // cell of 16×16 pixels, row by row.
  at::Tensor forward(const at::Tensor& pixels, const std::stop_token& stop) const;

 private:
  // Any batch normalisation is folded in.
  struct Convolution {
    at::Tensor weight;
    at::Tensor bias;
    int64_t stride = 1;

    at::Tensor operator()(const at::Tensor& x) const;
  };
  struct Block {
    std::vector<Convolution> path;
    std::optional<Convolution> shortcut;
  };

  void read_resnet(const Weights& weights, const std::string& prefix);
  void read_vgg(const Weights& weights, const std::string& prefix);
  Convolution placed(const at::Tensor& weight, const at::Tensor& bias, int64_t stride) const;

  at::TensorOptions options_;
  std::optional<Convolution> stem_;  // Only a ResNet has one.
  std::vector<Block> blocks_;        // Residual blocks, or VGG's stages.
};

}  // namespace ads
