#include "core/nn/trainable_top.h"

#include <cmath>

#include <ATen/ATen.h>

namespace ads {

TrainableTop::TrainableTop(const Weights& dinov2, const VitConfig& config,
                           const at::TensorOptions& options)
    : config_(config), products_(has_fast_bf16(options) ? at::kBFloat16 : at::kFloat) {
  std::vector<std::string> prefixes{"layernorm."};
  for (int i = 1; i <= kTopBlocks; ++i) prefixes.push_back(block_prefix(config.blocks - i));
  for (const auto& [name, array] : dinov2.arrays) {
    for (const std::string& prefix : prefixes) {
      if (!name.starts_with(prefix)) continue;
      parameters_[name] =
          tensor_from(dinov2, name, array.shape).to(options.device()).requires_grad_(true);
    }
  }
}

Dinov2Output TrainableTop::forward(const TrunkOutput& trunk) const {
  const auto norm = [&](const at::Tensor& x, const std::string& name) {
    return at::layer_norm(x, {config_.width}, parameters_.at(name + ".weight"),
                          parameters_.at(name + ".bias"), VitConfig::kEpsilon);
  };
  const auto linear = [&](const at::Tensor& x, const std::string& name) {
    return at::linear(x.to(products_), parameters_.at(name + ".weight").to(products_))
               .to(at::kFloat) +
           parameters_.at(name + ".bias");
  };

  at::Tensor x = trunk.x;
  at::Tensor shares;
  for (int i = config_.blocks - kTopBlocks; i < config_.blocks; ++i) {
    const std::string block = block_prefix(i);
    const at::Tensor input = norm(x, block + "norm1");
    const auto by_head = [&](const char* name) {
      return linear(input, block + "attention.attention." + name)
          .unflatten(1, {-1, VitConfig::kHeadWidth})
          .transpose(0, 1);
    };
    shares = (by_head("query") / std::sqrt(VitConfig::kHeadWidth))
                 .bmm(by_head("key").transpose(1, 2))
                 .softmax(-1);
    const at::Tensor mixed = shares.bmm(by_head("value")).transpose(0, 1).flatten(1);
    x = x + linear(mixed, block + "attention.output.dense") *
                parameters_.at(block + "layer_scale1.lambda1");
    const at::Tensor hidden = at::gelu(linear(norm(x, block + "norm2"), block + "mlp.fc1"));
    x = x + linear(hidden, block + "mlp.fc2") * parameters_.at(block + "layer_scale2.lambda1");
  }
  const at::Tensor last = norm(x, "layernorm");
  return {last.slice(0, 0, 1), last.slice(0, 1), trunk.early,
          shares.detach().select(1, 0).slice(1, 1).t()};
}

}  // namespace ads
