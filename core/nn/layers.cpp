#include "core/nn/layers.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/layer_norm.h>

namespace ads {

at::Tensor array_from(const Weights& weights, const std::string& name, at::Device device) {
  const auto found = weights.arrays.find(name);
  return tensor_from(weights, name,
                     found == weights.arrays.end() ? at::IntArrayRef() : found->second.shape)
      .to(device);
}

Dense::Dense(const Weights& weights, const std::string& name, const at::TensorOptions& options)
    : Dense(array_from(weights, name + ".weight").flatten(1), array_from(weights, name + ".bias"),
            options) {}

Dense::Dense(const at::Tensor& weight, const at::Tensor& bias, const at::TensorOptions& options)
    : weight_(right_operand(weight, options)), bias_(bias.to(options)) {}

at::Tensor Dense::unconverted(const at::Tensor& rows) const {
  return product(rows.to(weight_.scalar_type()), weight_, bias_);
}

LayerNorm::LayerNorm(const Weights& weights, const std::string& name, double epsilon,
                     at::Device device)
    : weight_(array_from(weights, name + ".weight", device)),
      bias_(array_from(weights, name + ".bias", device)),
      epsilon_(epsilon) {}

at::Tensor LayerNorm::operator()(const at::Tensor& rows) const {
  return at::layer_norm(rows, {rows.size(-1)}, weight_, bias_, epsilon_);
}

at::Tensor by_runs(int64_t count, int64_t run,
                   const std::function<at::Tensor(const RowSlice&)>& work) {
  std::vector<at::Tensor> parts((count + run - 1) / run);
  infer_in_parallel(static_cast<int>(parts.size()), [&](int i) {
    parts[i] = work([&](const at::Tensor& all) { return all.slice(0, i * run, (i + 1) * run); });
  });
  return parts.size() == 1 ? parts[0] : at::cat(parts);
}

}  // namespace ads
