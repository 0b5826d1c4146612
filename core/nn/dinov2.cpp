#include "core/nn/dinov2.h"

#include <array>

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/upsample_bicubic2d.h>

#include "core/base/cancel.h"
#include "core/features/patch_network.h"

namespace ads {
namespace {

constexpr int64_t kTrainedGrid = 37;
constexpr int kBlocks = 12;
constexpr int kEarlyBlock = 3;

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
    blocks_.emplace_back(weights, "encoder.layer." + std::to_string(i) + ".", options);
  }
  last_norm_ = {read("layernorm.weight", {kWidth}), read("layernorm.bias", {kWidth})};
}

at::Tensor Dinov2::embed(const cv::Mat3b& rgb) const {
  CV_Assert(!rgb.empty() && rgb.rows % kPatchSide == 0 && rgb.cols % kPatchSide == 0);
  const int64_t rows = rgb.rows / kPatchSide;
  const int64_t columns = rgb.cols / kPatchSide;
  const auto contents = [&] {
    const at::Tensor patches = imagenet_pixels(rgb)
                                   .view({rows, kPatchSide, columns, kPatchSide * 3})
                                   .permute({0, 2, 1, 3})
                                   .reshape({rows * columns, -1})
                                   .to(options_);
    return product(patches, patches_.weight.t(), patches_.bias).to(at::kFloat);
  };
  const auto places = [&] {
    return at::upsample_bicubic2d(positions_, {rows, columns}, false)
        .reshape({kWidth, -1})
        .t()
        .contiguous();
  };
  std::array<at::Tensor, 2> parts;
  infer_in_parallel(2, [&](int i) { parts[i] = i == 0 ? contents() : places(); });
  return at::cat({class_token_, parts[0] + parts[1]});
}

Dinov2::Output Dinov2::forward(const cv::Mat3b& rgb, const std::stop_token& stop) const {
  const at::Tensor x = embed(rgb).contiguous();
  Output output;
  for (int i = 0; i < kBlocks; ++i) {
    throw_if_stopped(stop);
    output.attention = blocks_[i].apply(x);
    if (i == kEarlyBlock) output.early = at::layer_norm(x.slice(0, 1), {kWidth});
  }
  const at::Tensor last =
      at::layer_norm(x, {kWidth}, last_norm_.weight, last_norm_.bias, VitBlock::kEpsilon);
  output.gist = last.slice(0, 0, 1);
  output.tokens = last.slice(0, 1);
  return output;
}

}  // namespace ads
