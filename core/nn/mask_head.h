#pragma once

#include <map>
#include <string>

#include "core/nn/dinov2.h"

namespace ads {

// A small convolutional network on DINOv2's patches that tells object from background.
class MaskHead {
 public:
  // Random weights from LibTorch's generator, to be trained.
  MaskHead(const VitConfig& backbone, at::Device device);
  MaskHead(const Weights& weights, const VitConfig& backbone, at::Device device);

  // [rows, columns, channels]: what the head reads of one picture.
  static at::Tensor inputs_from(const Dinov2Output& output, cv::Size grid);

  // From a stack of inputs to log-odds: [pictures, rows, columns], at kMaskCellsPerPatch.
  at::Tensor forward(const at::Tensor& inputs) const;

  std::vector<at::Tensor> parameters() const;
  Weights weights() const;
  // A mask head's file, with no arrays yet.
  static Weights empty_file();

  // A mask of a picture, in the cells of its logits and within [0, 1].
  static at::Tensor cells_of(const cv::Mat1b& object);

  // Cross-entropy, plus a soft IoU that makes a small object count as much as a large one. `truth`
  // is a stack like the logits, within [0, 1].
  static at::Tensor loss(const at::Tensor& logits, const at::Tensor& truth);

 private:
  std::map<std::string, at::Tensor> parameters_;
};

}  // namespace ads
