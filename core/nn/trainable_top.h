#pragma once

#include <map>
#include <string>

#include "core/nn/dinov2.h"

namespace ads {

// Dinov2Top in plain operators, through which gradients flow. Its weights are always fp32.
class TrainableTop {
 public:
  TrainableTop(const Weights& dinov2, const VitConfig& config, const at::TensorOptions& options);

  // Any number of threads may call it at once.
  Dinov2Output forward(const TrunkOutput& trunk) const;

  const std::map<std::string, at::Tensor>& parameters() const { return parameters_; }

 private:
  VitConfig config_;
  at::ScalarType products_;  // Of its linear layers.
  std::map<std::string, at::Tensor> parameters_;
};

}  // namespace ads
