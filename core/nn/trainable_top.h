#pragma once

#include <map>
#include <string>

#include "core/nn/dinov2.h"

namespace ads {

// Dinov2Top in plain fp32 operators, through which gradients flow.
class TrainableTop {
 public:
  TrainableTop(const Weights& dinov2, const VitConfig& config, at::Device device);

  // Any number of threads may call it at once.
  Dinov2Output forward(const TrunkOutput& trunk) const;

  const std::map<std::string, at::Tensor>& parameters() const { return parameters_; }

 private:
  VitConfig config_;
  std::map<std::string, at::Tensor> parameters_;
};

}  // namespace ads
