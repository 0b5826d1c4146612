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

constexpr int kEarlyBlock = 3;

}  // namespace

Dinov2Trunk::Dinov2Trunk(const Weights& weights, const Backend& backend)
    : config_(VitConfig::of(weights)), options_(backend.options) {
  const int64_t width = config_.width;
  const int64_t grid = config_.trained_grid;
  const auto read = [&](const std::string& name, at::IntArrayRef shape) {
    return tensor_from(weights, name, shape).to(options_.device());
  };
  // Patches do not overlap, so their convolution is one matrix product over interleaved RGB.
  const std::string projection = "embeddings.patch_embeddings.projection.";
  patches_ = {read(projection + "weight", {width, 3, kPatchSide, kPatchSide})
                  .permute({0, 2, 3, 1})
                  .reshape({width, -1})
                  .to(options_),
              read(projection + "bias", {width}).to(options_)};
  const at::Tensor positions =
      read("embeddings.position_embeddings", {1, 1 + grid * grid, width})[0];
  class_token_ = read("embeddings.cls_token", {1, 1, width})[0] + positions[0];
  positions_ = positions.slice(0, 1).t().reshape({1, width, grid, grid}).contiguous();
  for (int i = 0; i < config_.blocks - kTopBlocks; ++i)
    blocks_.emplace_back(weights, config_, i, backend);
}

at::Tensor Dinov2Trunk::embed(const cv::Mat3b& rgb) const {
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
        .reshape({config_.width, -1})
        .t()
        .contiguous();
  };
  std::array<at::Tensor, 2> parts;
  infer_in_parallel(2, [&](int i) { parts[i] = i == 0 ? contents() : places(); });
  return at::cat({class_token_, parts[0] + parts[1]});
}

TrunkOutput Dinov2Trunk::forward(const cv::Mat3b& rgb, const std::stop_token& stop) const {
  return forward_all({rgb}, stop)[0];
}

std::vector<TrunkOutput> Dinov2Trunk::forward_all(const std::vector<cv::Mat3b>& pictures,
                                                  const std::stop_token& stop) const {
  std::vector<at::Tensor> tokens;
  std::vector<int64_t> lengths;
  lengths.reserve(pictures.size());
  for (const cv::Mat3b& rgb : pictures) lengths.push_back(tokens.emplace_back(embed(rgb)).size(0));
  const at::Tensor x = at::cat(tokens).contiguous();
  std::vector<TrunkOutput> outputs;
  for (const at::Tensor& part : x.split_with_sizes(lengths)) outputs.push_back({part, {}});
  for (int i = 0; i < std::ssize(blocks_); ++i) {
    throw_if_stopped(stop);
    blocks_[i].apply(x, lengths);
    if (i != kEarlyBlock) continue;
    for (TrunkOutput& output : outputs)
      output.early = at::layer_norm(output.x.slice(0, 1), {config_.width});
  }
  return outputs;
}

Dinov2Top::Dinov2Top(const Weights& weights, const VitConfig& config, const Backend& backend) {
  const auto read = [&](const std::string& name) {
    return tensor_from(weights, name, {config.width}).to(backend.options.device());
  };
  norm_weight_ = read("layernorm.weight");
  norm_bias_ = read("layernorm.bias");
  for (int i = config.blocks - kTopBlocks; i < config.blocks; ++i)
    blocks_.emplace_back(weights, config, i, backend);
}

Dinov2Output Dinov2Top::forward(const TrunkOutput& trunk, const std::stop_token& stop) const {
  return forward_all({trunk}, stop)[0];
}

std::vector<Dinov2Output> Dinov2Top::forward_all(const std::vector<TrunkOutput>& trunks,
                                                 const std::stop_token& stop) const {
  std::vector<at::Tensor> tokens;
  std::vector<int64_t> lengths;
  lengths.reserve(trunks.size());
  for (const TrunkOutput& trunk : trunks) lengths.push_back(tokens.emplace_back(trunk.x).size(0));
  const at::Tensor x = at::cat(tokens).contiguous();
  at::Tensor attention;
  for (const VitBlock& block : blocks_) {
    throw_if_stopped(stop);
    attention = block.apply(x, lengths);
  }
  const at::Tensor last =
      at::layer_norm(x, {x.size(1)}, norm_weight_, norm_bias_, VitConfig::kEpsilon);
  std::vector<Dinov2Output> outputs;
  for (int64_t first = 0; const TrunkOutput& trunk : trunks) {
    const int64_t end = first + trunk.x.size(0);
    outputs.push_back({last.slice(0, first, first + 1), last.slice(0, first + 1, end), trunk.early,
                       attention.slice(0, first + 1, end)});
    first = end;
  }
  return outputs;
}

}  // namespace ads
