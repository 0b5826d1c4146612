#include "core/nn/mask_head.h"

#include <cmath>

#include <ATen/TensorOperators.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/pixel_shuffle.h>
#include <ATen/ops/randn.h>
#include <ATen/ops/zeros.h>
#include <opencv2/imgproc.hpp>

#include "core/features/patch_network.h"

namespace ads {
namespace {

constexpr int64_t kChannels = 64;
constexpr auto kFormat = "ads-mask-head";
constexpr auto kFormatVersion = "1";

// Each layer has a `.weight` of this shape and a `.bias`.
std::map<std::string, std::vector<int64_t>> layer_shapes(const VitConfig& backbone) {
  return {{"input", {kChannels, 2 * backbone.width + backbone.heads()}},
          {"near", {kChannels, kChannels, 3, 3}},
          {"context", {kChannels, 2 * kChannels, 1, 1}},
          {"far", {kChannels, kChannels, 3, 3}},
          {"edge", {kChannels, kChannels, 3, 3}},
          {"output", {kMaskCellsPerPatch * kMaskCellsPerPatch, kChannels, 1, 1}}};
}

}  // namespace

MaskHead::MaskHead(const VitConfig& backbone, at::Device device) {
  for (const auto& [name, shape] : layer_shapes(backbone)) {
    const at::Tensor weight = at::randn(shape);
    parameters_[name + ".weight"] = (weight * (0.5 / std::sqrt(weight[0].numel()))).to(device);
    parameters_[name + ".bias"] = at::zeros({shape[0]}).to(device);
  }
}

MaskHead::MaskHead(const Weights& weights, const VitConfig& backbone, at::Device device) {
  if (weights.says("format") != kFormat || weights.says("version") != kFormatVersion) {
    throw std::runtime_error(
        "The mask head's file was not written by `ads train mask`, or needs a newer ads.");
  }
  for (const auto& [name, shape] : layer_shapes(backbone)) {
    parameters_[name + ".weight"] = tensor_from(weights, name + ".weight", shape).to(device);
    parameters_[name + ".bias"] = tensor_from(weights, name + ".bias", {shape[0]}).to(device);
  }
}

at::Tensor MaskHead::inputs_from(const Dinov2Output& output, cv::Size grid) {
  // Attention is relative to an even spread, so that it means the same at any grid size.
  const at::Tensor attention = (output.attention * grid.area() + 0.02).log() + 1;
  return at::cat(
             {at::layer_norm(output.tokens, {output.tokens.size(1)}), output.early, 2 * attention},
             1)
      .view({grid.height, grid.width, -1});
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

at::Tensor MaskHead::cells_of(const cv::Mat1b& object) {
  cv::Mat1b cells;
  cv::resize(object, cells, object.size() / kPatchSide * kMaskCellsPerPatch, 0, 0, cv::INTER_AREA);
  return at::from_blob(cells.data, {cells.rows, cells.cols}, at::kByte) / 255.0;
}

at::Tensor MaskHead::loss(const at::Tensor& logits, const at::Tensor& truth) {
  const at::Tensor belief = logits.sigmoid();
  const at::Tensor both = (belief * truth).sum({1, 2});
  const at::Tensor either = (belief + truth).sum({1, 2}) - both;
  return at::binary_cross_entropy_with_logits(logits, truth) +
         0.5 * (1 - (both + 1) / (either + 1)).mean();
}

std::vector<at::Tensor> MaskHead::parameters() const {
  std::vector<at::Tensor> result;
  result.reserve(parameters_.size());
  for (const auto& [name, tensor] : parameters_) result.push_back(tensor);
  return result;
}

Weights MaskHead::empty_file() {
  return {{}, {{"format", kFormat}, {"version", kFormatVersion}}};
}

Weights MaskHead::weights() const {
  Weights weights = empty_file();
  for (const auto& [name, tensor] : parameters_) weights.arrays[name] = to_array(tensor);
  return weights;
}

}  // namespace ads
