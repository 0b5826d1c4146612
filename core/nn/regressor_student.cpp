#include "core/nn/regressor_student.h"

#include <ATen/ATen.h>

#include "core/align/cnngeo/warp_network.h"
#include "core/nn/regressor.h"

namespace ads {
namespace {

constexpr double kOutputGain = 0.3;

at::Tensor identity_outputs(WarpKind kind) {
  if (kind == WarpKind::affine) return at::eye(2, 3).flatten();
  std::vector<Point> knots = regressed_knots();
  return at::from_blob(knots.data(), {std::ssize(knots), 2}, at::kDouble)
      .t()
      .flatten()
      .to(at::kFloat);
}

}  // namespace

RegressorStudent::RegressorStudent(WarpKind kind, at::Tensor cells_from_outputs)
    : prefix_(kind == WarpKind::affine ? "affine." : "tps."),
      cells_from_outputs_(std::move(cells_from_outputs)),
      identity_(identity_outputs(kind).to(cells_from_outputs_.device())) {
  const auto add_layer = [&](const std::string& name, at::IntArrayRef shape, double gain) {
    const at::Tensor weight = at::randn(shape);
    arrays_[name + ".weight"] = weight * (gain / std::sqrt(weight[0].numel()));
    arrays_[name + ".bias"] = at::zeros({shape[0]});
  };
  const auto add_norm = [&](const std::string& name, int64_t channels) {
    for (const char* part : {".weight", ".running_var"})
      arrays_[name + part] = at::ones({channels});
    for (const char* part : {".bias", ".running_mean"})
      arrays_[name + part] = at::zeros({channels});
  };
  add_layer("conv.0", {128, kWaves * kWaves, 7, 7}, 0.6);
  add_norm("conv.1", 128);
  add_layer("conv.3", {64, 128, 5, 5}, 0.6);
  add_norm("conv.4", 64);
  add_layer("linear", {identity_.size(0), int64_t{64} * 5 * 5}, 0.06);
  for (auto& [name, array] : arrays_) {
    array = array.to(identity_.device()).requires_grad_(name.find("running") == std::string::npos);
  }
}

at::Tensor RegressorStudent::squared_errors(const WarpExamples& examples, bool learning) const {
  const auto layer = [&](const at::Tensor& x, const std::string& conv, const std::string& norm) {
    return at::batch_norm(at::conv2d(x, arrays_.at(conv + ".weight"), arrays_.at(conv + ".bias")),
                          arrays_.at(norm + ".weight"), arrays_.at(norm + ".bias"),
                          arrays_.at(norm + ".running_mean"), arrays_.at(norm + ".running_var"),
                          learning, 0.02, 1e-5, false)
        .relu();
  };
  at::Tensor x = examples.inputs.flatten(3).permute({0, 3, 1, 2}).contiguous();
  x = layer(layer(x, "conv.0", "conv.1"), "conv.3", "conv.4").flatten(1);
  x = at::linear(x, arrays_.at("linear.weight"), arrays_.at("linear.bias")) * kOutputGain;
  const at::Tensor outputs = (x + identity_).view({x.size(0), 2, -1}).transpose(1, 2);
  return (cells_from_outputs_.matmul(outputs) - examples.truth.flatten(1, 2)).square().sum(2);
}

std::vector<at::Tensor> RegressorStudent::parameters() const {
  std::vector<at::Tensor> result;
  for (const auto& [name, array] : arrays_) {
    if (array.requires_grad()) result.push_back(array);
  }
  return result;
}

void RegressorStudent::load(const Weights& checkpoint) {
  for (auto& [name, array] : arrays_) {
    array.detach().copy_(tensor_from(checkpoint, prefix_ + name, array.sizes()));
  }
}

void RegressorStudent::save(Weights& checkpoint) const {
  for (const auto& [name, array] : arrays_) checkpoint.arrays[prefix_ + name] = to_array(array);
}

void RegressorStudent::save_as_regressor(Weights& weights) const {
  const auto array = [&](const std::string& name) { return arrays_.at(name).detach().cpu(); };
  const auto store = [&](const std::string& name, const at::Tensor& value) {
    weights.arrays[prefix_ + name] = to_array(value);
  };
  save(weights);
  // A regressor's channels count the source's cells column by column.
  const at::Tensor basis = wave_basis().reshape({kCellsAcross, kCellsAcross, -1});
  const at::Tensor first = at::einsum("rck,okyx->ocryx", {basis, array("conv.0.weight")});
  store("conv.0.weight", first.flatten(1, 2));
  // The norm's mean takes over what the inputs were centred by.
  store("conv.0.bias", array("conv.0.bias") - array("conv.1.running_mean"));
  store("conv.1.running_mean", first.flatten(1).sum(1) * kEvenCorrelation);
  store("linear.weight", array("linear.weight") * kOutputGain);
  store("linear.bias", array("linear.bias") * kOutputGain + identity_.cpu());
}

}  // namespace ads
