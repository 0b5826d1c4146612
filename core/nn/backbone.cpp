#include "core/nn/backbone.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/max_pool2d.h>

#include "core/base/cancel.h"
#include "core/nn/regressor.h"

namespace ads {

at::Tensor Backbone::Convolution::operator()(const at::Tensor& x) const {
  const int64_t padding = weight.size(2) / 2;
  return at::conv2d(x, weight, bias, at::IntArrayRef{stride, stride},
                    at::IntArrayRef{padding, padding});
}

Backbone::Backbone(const Weights& weights, const std::string& prefix,
                   const at::TensorOptions& options)
    : options_(options) {
  if (weights.arrays.contains(prefix + "features.0.weight")) {
    read_vgg(weights, prefix);
  } else {
    read_resnet(weights, prefix);
  }
}

void Backbone::read_resnet(const Weights& weights, const std::string& prefix) {
  const auto has = [&](const std::string& name) {
    return weights.arrays.contains(prefix + name + ".weight");
  };
  const auto read = [&](const std::string& name, const std::string& norm, int64_t stride) {
    const at::Tensor weight = kernel_from(weights, prefix + name + ".weight");
    const auto [scale, shift] = folded_norm(weights, prefix + norm, weight.size(0));
    return placed(weight * scale.view({-1, 1, 1, 1}), shift, stride);
  };
  stem_ = read("conv1", "bn1", 2);
  for (const std::string layer : {"layer1.", "layer2.", "layer3."}) {
    for (int i = 0; i == 0 || has(layer + std::to_string(i) + ".conv1"); ++i) {
      const std::string name = layer + std::to_string(i) + ".";
      const int64_t stride = i == 0 && layer != "layer1." ? 2 : 1;
      // The first 3×3 convolution takes the stride.
      const bool bottleneck = has(name + "conv3");
      Block& block = blocks_.emplace_back();
      block.path = {read(name + "conv1", name + "bn1", bottleneck ? 1 : stride),
                    read(name + "conv2", name + "bn2", bottleneck ? stride : 1)};
      if (bottleneck) block.path.push_back(read(name + "conv3", name + "bn3", 1));
      if (has(name + "downsample.0")) {
        block.shortcut = read(name + "downsample.0", name + "downsample.1", stride);
      }
    }
  }
}

void Backbone::read_vgg(const Weights& weights, const std::string& prefix) {
  const std::vector<std::vector<int>> stages{{0, 2}, {5, 7}, {10, 12, 14}, {17, 19, 21}};
  for (const std::vector<int>& stage : stages) {
    Block& block = blocks_.emplace_back();
    for (const int layer : stage) {
      const std::string name = prefix + "features." + std::to_string(layer);
      const at::Tensor weight = kernel_from(weights, name + ".weight");
      block.path.push_back(
          placed(weight, tensor_from(weights, name + ".bias", {weight.size(0)}), 1));
    }
  }
}

Backbone::Convolution Backbone::placed(const at::Tensor& weight, const at::Tensor& bias,
                                       int64_t stride) const {
  return {weight.to(options_).contiguous(at::MemoryFormat::ChannelsLast), bias.to(options_),
          stride};
}

at::Tensor Backbone::forward(const at::Tensor& pixels, const std::stop_token& stop) const {
  at::Tensor x = pixels.to(options_).contiguous().unsqueeze(0).permute({0, 3, 1, 2});
  if (stem_) x = at::max_pool2d((*stem_)(x), {3, 3}, {2, 2}, {1, 1}).relu_();
  for (const Block& block : blocks_) {
    throw_if_stopped(stop);
    at::Tensor y = block.path[0](x);
    for (size_t i = 1; i < block.path.size(); ++i) y = block.path[i](y.relu_());
    x = stem_ ? y.add_(block.shortcut ? (*block.shortcut)(x) : x) : at::max_pool2d(y, {2, 2});
    x.relu_();
  }
  return unit_length(x[0].permute({1, 2, 0}).flatten(0, 1).to(at::kFloat));
}

}  // namespace ads
