#include "core/nn/dinov2.h"

#include <cmath>

#include <ATen/TensorOperators.h>
#include <ATen/ops/bmm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/upsample_bicubic2d.h>

#include "core/align/patch_network.h"
#include "core/base/cancel.h"

namespace ads {
namespace {

constexpr int64_t kWidth = Dinov2::kWidth;
constexpr int64_t kHeadWidth = kWidth / Dinov2::kHeads;
constexpr int64_t kHidden = 4 * kWidth;
constexpr int64_t kTrainedGrid = 37;
constexpr int kBlocks = 12;
constexpr int kEarlyBlock = 3;
constexpr double kEpsilon = 1e-6;

}  // namespace

Dinov2::Dinov2(const Weights& weights, const at::TensorOptions& options) : options_(options) {
  const auto read = [&](const std::string& name, at::IntArrayRef shape) {
    return tensor_from(weights, name, shape).to(options.device());
  };
  // Patches do not overlap, so their convolution is one matrix product over interleaved RGB.
  const std::string projection = "embeddings.patch_embeddings.projection.";
  patches_ = {read(projection + "weight", {kWidth, 3, kPatchSide, kPatchSide})
                  .permute({0, 2, 3, 1})
                  .reshape({kWidth, -1})
                  .to(options),
              read(projection + "bias", {kWidth}).to(options)};
  const at::Tensor positions =
      read("embeddings.position_embeddings", {1, 1 + kTrainedGrid * kTrainedGrid, kWidth})[0];
  class_token_ = read("embeddings.cls_token", {1, 1, kWidth})[0] + positions[0];
  positions_ =
      positions.slice(0, 1).t().reshape({1, kWidth, kTrainedGrid, kTrainedGrid}).contiguous();
  for (int i = 0; i < kBlocks; ++i) {
    blocks_.push_back(read_block(weights, "encoder.layer." + std::to_string(i) + "."));
  }
  last_norm_ = {read("layernorm.weight", {kWidth}), read("layernorm.bias", {kWidth})};
}

Dinov2::Block Dinov2::read_block(const Weights& weights, const std::string& prefix) const {
  const auto read = [&](const std::string& name, at::IntArrayRef shape) {
    return Layer{tensor_from(weights, prefix + name + ".weight", shape),
                 tensor_from(weights, prefix + name + ".bias", {shape[0]})};
  };
  const auto placed = [](const Layer& layer, const at::TensorOptions& options) {
    return Layer{layer.weight.to(options), layer.bias.to(options)};
  };
  // Layer scale and the attention's 1/√d are folded into the weights.
  const auto scaled = [&](const Layer& layer, const std::string& name) {
    const at::Tensor scale = tensor_from(weights, prefix + name + ".lambda1", {kWidth});
    return Layer{layer.weight * scale.unsqueeze(1), layer.bias * scale};
  };
  const Layer query = read("attention.attention.query", {kWidth, kWidth});
  const Layer key = read("attention.attention.key", {kWidth, kWidth});
  const Layer value = read("attention.attention.value", {kWidth, kWidth});
  const double softening = 1 / std::sqrt(kHeadWidth);
  const at::TensorOptions fp32 = options_.dtype(at::kFloat);
  return {
      .norm1 = placed(read("norm1", {kWidth}), fp32),
      .qkv = placed({at::cat({query.weight * softening, key.weight, value.weight}),
                     at::cat({query.bias * softening, key.bias, value.bias})},
                    options_),
      .projection = placed(scaled(read("attention.output.dense", {kWidth, kWidth}), "layer_scale1"),
                           options_),
      .norm2 = placed(read("norm2", {kWidth}), fp32),
      .expand = placed(read("mlp.fc1", {kHidden, kWidth}), options_),
      .contract = placed(scaled(read("mlp.fc2", {kWidth, kHidden}), "layer_scale2"), options_),
  };
}

at::Tensor Dinov2::embed(const cv::Mat3b& rgb) const {
  CV_Assert(!rgb.empty() && rgb.rows % kPatchSide == 0 && rgb.cols % kPatchSide == 0);
  const int64_t rows = rgb.rows / kPatchSide;
  const int64_t columns = rgb.cols / kPatchSide;
  const at::Tensor patches = imagenet_pixels(rgb)
                                 .view({rows, kPatchSide, columns, kPatchSide * 3})
                                 .permute({0, 2, 1, 3})
                                 .reshape({rows * columns, -1})
                                 .to(options_);
  const at::Tensor positions = at::upsample_bicubic2d(positions_, {rows, columns}, false);
  return at::cat({class_token_, at::linear(patches, patches_.weight, patches_.bias).to(at::kFloat) +
                                    positions.reshape({kWidth, -1}).t()});
}

Dinov2::Output Dinov2::forward(const cv::Mat3b& rgb, const std::stop_token& stop) const {
  const auto norm = [](const at::Tensor& x, const Layer& layer) {
    return at::layer_norm(x, {kWidth}, layer.weight, layer.bias, kEpsilon);
  };
  const auto linear = [&](const at::Tensor& x, const Layer& layer) {
    return at::linear(x.to(options_), layer.weight, layer.bias);
  };

  // The running sum stays in fp32: in bf16 it would round away the blocks' small updates.
  const at::Tensor x = embed(rgb).contiguous();
  const int64_t count = x.size(0);
  Output output;
  for (int i = 0; i < kBlocks; ++i) {
    throw_if_stopped(stop);
    const Block& block = blocks_[i];
    const at::Tensor qkv = linear(norm(x, block.norm1), block.qkv)
                               .view({count, 3, kHeads, kHeadWidth})
                               .permute({1, 2, 0, 3})
                               .contiguous();
    const at::Tensor attention = at::bmm(qkv[0], qkv[1].transpose(1, 2)).softmax(-1);
    const at::Tensor mixed = at::bmm(attention, qkv[2]).transpose(0, 1).reshape({count, kWidth});
    x.add_(linear(mixed, block.projection).to(at::kFloat));
    const at::Tensor hidden = at::gelu(linear(norm(x, block.norm2), block.expand));
    x.add_(linear(hidden, block.contract).to(at::kFloat));

    if (i == kEarlyBlock) output.early = at::layer_norm(x.slice(0, 1), {kWidth});
    if (i == kBlocks - 1) output.attention = attention.select(1, 0).slice(1, 1).t().to(at::kFloat);
  }
  output.tokens = norm(x.slice(0, 1), last_norm_);
  return output;
}

}  // namespace ads
