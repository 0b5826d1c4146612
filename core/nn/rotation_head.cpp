#include "core/nn/rotation_head.h"

#include <cmath>

#include <ATen/ops/from_blob.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/zeros.h>

#include "core/nn/tuned_features.h"

namespace ads {

RotationHead::RotationHead(const Weights& features, const VitConfig& backbone, at::Device device) {
  constexpr int kHidden = 128;
  cv::RNG random(1);
  const auto add_layer = [&](const std::string& name, int outputs, int inputs) {
    at::Tensor& weight = parameters_[name + ".weight"];
    at::Tensor& bias = parameters_[name + ".bias"];
    if (features.has_arrays_under(kRotationHeadPrefix)) {
      weight = tensor_from(features, kRotationHeadPrefix + name + ".weight", {outputs, inputs})
                   .to(device);
      bias = tensor_from(features, kRotationHeadPrefix + name + ".bias", {outputs}).to(device);
      return;
    }
    cv::Mat1f values(outputs, inputs);
    random.fill(values, cv::RNG::NORMAL, 0, 1 / std::sqrt(inputs));
    weight = at::from_blob(values.data, {outputs, inputs}).clone().to(device);
    bias = at::zeros({outputs}).to(device);
  };
  add_layer("hidden", kHidden, static_cast<int>(backbone.width));
  add_layer("output", kQuarterTurns, kHidden);
}

at::Tensor RotationHead::inputs_from(const TrunkOutput& trunk) {
  return at::layer_norm(trunk.x.slice(0, 1), {trunk.x.size(1)});
}

at::Tensor RotationHead::forward(const at::Tensor& inputs) const {
  const auto layer = [&](const std::string& name, const at::Tensor& x) {
    return at::linear(x, parameters_.at(name + ".weight"), parameters_.at(name + ".bias"));
  };
  return layer("output", at::gelu(layer("hidden", inputs)));
}

}  // namespace ads
