#pragma once

#include "core/nn/tensors.h"

namespace ads {

// A picture's features lie on a grid of this side.
constexpr int64_t kCellsAcross = 15;
constexpr int64_t kCells = kCellsAcross * kCellsAcross;
constexpr int64_t kAffineOutputs = 6;
constexpr int64_t kSplineOutputs = 18;

// Along the last dimension.
at::Tensor unit_length(const at::Tensor& x);

// From two pictures' features, the likeness of each target cell (a row) to each source cell (a
// column). Both count row by row.
at::Tensor correlation(const at::Tensor& source, const at::Tensor& target);

// A trained batch normalisation, as a factor and a shift for each channel.
struct FoldedNorm {
  at::Tensor scale;
  at::Tensor shift;
};
FoldedNorm folded_norm(const Weights& weights, const std::string& name, int64_t channels);

// CNNGeometric's regression network, from the arrays under `prefix`, named as its authors do.
class Regressor {
 public:
  Regressor(const Weights& weights, const std::string& prefix, int64_t outputs, at::Device device);

  at::Tensor forward(const at::Tensor& correlation) const;

 private:
  struct Layer {
    at::Tensor weight;
    at::Tensor bias;
  };

  Layer first_, second_, last_;
};

}  // namespace ads
