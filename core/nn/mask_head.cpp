#include "core/nn/mask_head.h"

#include <cmath>

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/pixel_shuffle.h>
#include <ATen/ops/randn.h>
#include <ATen/ops/zeros.h>

#include "core/features/patch_network.h"

namespace ads {
namespace {

constexpr int64_t kInputs = 2 * Dinov2::kWidth + Dinov2::kHeads;
constexpr int64_t kChannels = 64;
constexpr auto kFormat = "ads-mask-head";
constexpr auto kFormatVersion = "1";

// Each layer has a `.weight` of this shape and a `.bias`.
std::map<std::string, std::vector<int64_t>> layer_shapes() {
  return {{"input", {kChannels, kInputs}},
          {"near", {kChannels, kChannels, 3, 3}},
          {"context", {kChannels, 2 * kChannels, 1, 1}},
          {"far", {kChannels, kChannels, 3, 3}},
          {"edge", {kChannels, kChannels, 3, 3}},
          {"output", {kMaskCellsPerPatch * kMaskCellsPerPatch, kChannels, 1, 1}}};
}

}  // namespace

MaskHead::MaskHead(at::Device device) {
  for (const auto& [name, shape] : layer_shapes()) {
    const at::Tensor weight = at::randn(shape);
    parameters_[name + ".weight"] = (weight * (0.5 / std::sqrt(weight[0].numel()))).to(device);
    parameters_[name + ".bias"] = at::zeros({shape[0]}).to(device);
  }
}

MaskHead::MaskHead(const Weights& weights, at::Device device) {
  if (weights.says("format") != kFormat || weights.says("version") != kFormatVersion) {
    throw std::runtime_error(
        "The mask head's file was not written by `ads train mask`, or needs a newer ads.");
  }
  for (const auto& [name, shape] : layer_shapes()) {
    parameters_[name + ".weight"] = tensor_from(weights, name + ".weight", shape).to(device);
    parameters_[name + ".bias"] = tensor_from(weights, name + ".bias", {shape[0]}).to(device);
  }
}

at::Tensor MaskHead::inputs_from(const Dinov2::Output& output, cv::Size grid) {
  // Attention is relative to an even spread, so that it means the same at any grid size.
  const at::Tensor attention = (output.attention * grid.area() + 0.02).log() + 1;
  return at::cat({at::layer_norm(output.tokens, {Dinov2::kWidth}), output.early, 2 * attention}, 1)
      .view({grid.height, grid.width, kInputs});
}

at::Tensor MaskHead::forward(const at::Tensor& inputs) const {
  const auto convolve = [&](const at::Tensor& x, const std::string& name, int64_t dilation) {
    const at::Tensor& weight = parameters_.at(name + ".weight");
    const int64_t padding = dilation * (weight.size(2) / 2);
    return at::conv2d(x, weight, parameters_.at(name + ".bias"), at::IntArrayRef{1, 1},
                      at::IntArrayRef{padding, padding}, at::IntArrayRef{dilation, dilation});
  };
  at::Tensor x = at::linear(inputs, parameters_.at("input.weight"), parameters_.at("input.bias"))
                     .permute({0, 3, 1, 2})
                     .contiguous();
  x = x + convolve(x.relu(), "near", 1);
  // Whether a thing is the object depends on what else is in the picture.
  const at::Tensor overall = at::cat({x.relu().mean({2, 3}, true), x.amax({2, 3}, true) / 4}, 1);
  x = x + convolve(overall, "context", 1);
  x = x + convolve(x.relu(), "far", 2);
  x = x + convolve(x.relu(), "edge", 1);
  return at::pixel_shuffle(convolve(x.relu(), "output", 1), kMaskCellsPerPatch).squeeze(1);
}

std::vector<at::Tensor> MaskHead::parameters() const {
  std::vector<at::Tensor> result;
  result.reserve(parameters_.size());
  for (const auto& [name, tensor] : parameters_) result.push_back(tensor);
  return result;
}

Weights MaskHead::weights() const {
  Weights weights{{}, {{"format", kFormat}, {"version", kFormatVersion}}};
  for (const auto& [name, tensor] : parameters_) weights.arrays[name] = to_array(tensor);
  return weights;
}

}  // namespace ads
