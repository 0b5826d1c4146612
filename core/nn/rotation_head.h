#pragma once

#include <map>
#include <string>

#include "core/nn/dinov2.h"

namespace ads {

// A perceptron on each patch of DINOv2's frozen trunk that tells which way is up, after Gidaris,
// Singh and Komodakis, "Unsupervised Representation Learning by Predicting Image Rotations" (2018).
class RotationHead {
 public:
  // From a features file; where that has none, with seeded random weights to be trained.
  RotationHead(const Weights& features, const VitConfig& backbone, at::Device device);

  static at::Tensor inputs_from(const TrunkOutput& trunk);  // A row for each patch.
  // For each of those, the logits of the picture being turned clockwise by 0 to 3 quarters.
  at::Tensor forward(const at::Tensor& inputs) const;

  const std::map<std::string, at::Tensor>& parameters() const { return parameters_; }

 private:
  std::map<std::string, at::Tensor> parameters_;
};

}  // namespace ads
