#include "core/nn/regressor.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/linear.h>

namespace ads {

at::Tensor unit_length(const at::Tensor& x) {
  return x * (x.square().sum(-1, true) + 1e-6).rsqrt();
}

at::Tensor correlation(const at::Tensor& source, const at::Tensor& target) {
  return unit_length(target.mm(source.t()).relu_());
}

FoldedNorm folded_norm(const Weights& weights, const std::string& name, int64_t channels) {
  const auto read = [&](const char* part) { return tensor_from(weights, name + part, {channels}); };
  const at::Tensor scale = read(".weight") * (read(".running_var") + 1e-5).rsqrt();
  return {scale, read(".bias") - read(".running_mean") * scale};
}

Regressor::Regressor(const Weights& weights, const std::string& prefix, int64_t outputs,
                     at::Device device) {
  const auto read = [&](const std::string& name, at::IntArrayRef shape) {
    return Layer{tensor_from(weights, prefix + name + ".weight", shape).to(device),
                 tensor_from(weights, prefix + name + ".bias", {shape[0]}).to(device)};
  };
  const auto normalised = [&](const Layer& layer, const std::string& name) {
    const auto [scale, shift] = folded_norm(weights, prefix + name, layer.bias.size(0));
    return Layer{layer.weight * scale.to(device).view({-1, 1, 1, 1}),
                 layer.bias * scale.to(device) + shift.to(device)};
  };
  first_ = normalised(read("conv.0", {128, kCells, 7, 7}), "conv.1");
  second_ = normalised(read("conv.3", {64, 128, 5, 5}), "conv.4");
  last_ = read("linear", {outputs, int64_t{64} * 5 * 5});
}

at::Tensor Regressor::forward(const at::Tensor& correlation) const {
  // Its channels count the source's cells column by column.
  at::Tensor x = correlation.view({kCellsAcross, kCellsAcross, kCellsAcross, kCellsAcross})
                     .permute({3, 2, 0, 1})
                     .reshape({1, kCells, kCellsAcross, kCellsAcross})
                     .contiguous();
  x = at::conv2d(x, first_.weight, first_.bias).relu_();
  x = at::conv2d(x, second_.weight, second_.bias).relu_();
  return at::linear(x.flatten(1), last_.weight, last_.bias)[0];
}

}  // namespace ads
