#pragma once

#include <map>
#include <string>

#include "core/nn/dinov2.h"

namespace ads {

// A small convolutional network on DINOv2's patches that tells object from background.
class MaskHead {
 public:
  // Random weights from LibTorch's generator, to be trained.
  explicit MaskHead(at::Device device);
  MaskHead(const Weights& weights, at::Device device);

  // [rows, columns, channels]: what the head reads of one picture.
  static at::Tensor inputs_from(const Dinov2::Output& output, cv::Size grid);

  // From a stack of inputs to log-odds: [pictures, rows, columns], at kMaskCellsPerPatch.
  at::Tensor forward(const at::Tensor& inputs) const;

  std::vector<at::Tensor> parameters() const;
  Weights weights() const;

 private:
  std::map<std::string, at::Tensor> parameters_;
};

}  // namespace ads
