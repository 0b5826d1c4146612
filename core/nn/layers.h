#pragma once

#include "core/nn/tensors.h"

// Layers for inference, over a row for each token. They take any precision, and give fp32.
namespace ads {

class Dense {
 public:
  // From NAME.weight and NAME.bias, of a linear layer or a 1×1 convolution.
  Dense(const Weights& weights, const std::string& name, const at::TensorOptions& options);
  // `weight` has a row for each output.
  Dense(const at::Tensor& weight, const at::Tensor& bias, const at::TensorOptions& options);

  at::Tensor operator()(const at::Tensor& rows) const { return unconverted(rows).to(at::kFloat); }
  // In the layer's own precision.
  at::Tensor unconverted(const at::Tensor& rows) const;
  const at::Tensor& bias() const { return bias_; }

 private:
  at::Tensor weight_;
  at::Tensor bias_;
};

class LayerNorm {
 public:
  LayerNorm(const Weights& weights, const std::string& name, double epsilon, at::Device device);

  at::Tensor operator()(const at::Tensor& rows) const;

 private:
  at::Tensor weight_;
  at::Tensor bias_;
  double epsilon_;
};

// An array of any shape, in fp32. Throws if it is missing.
at::Tensor array_from(const Weights& weights, const std::string& name,
                      at::Device device = at::kCPU);

// Takes one run of rows out of a tensor.
using RowSlice = std::function<at::Tensor(const at::Tensor&)>;
// Shares `count` rows among the cores, in runs whose length does not depend on how many there are,
// and joins what `work` makes of each.
at::Tensor by_runs(int64_t count, int64_t run,
                   const std::function<at::Tensor(const RowSlice&)>& work);

}  // namespace ads
