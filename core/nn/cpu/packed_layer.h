#pragma once

#include <opencv2/core.hpp>

#include "core/nn/cpu/kernels.h"

namespace ads {

// How the CPU's kernels multiply by a layer's weights.
struct Arithmetic {
  // Weights and inputs are rounded to 16 bits, with a scale for each row, and summed exactly. A
  // processor does twice as many of those products at a time.
  bool int16 = false;
  const Kernels* kernels = *usable_kernels();
};

// A linear layer, with its weights laid out once as the kernels read them.
class PackedLayer {
 public:
  PackedLayer() = default;
  // `weight` has a row for each output, and `bias` is a row. Both sides are multiples of 64.
  PackedLayer(const cv::Mat1f& weight, cv::Mat1f bias, const Arithmetic& arithmetic);

  // A row of outputs for each row of inputs.
  cv::Mat1f apply(const cv::Mat1f& inputs) const;
  void add_to(cv::Mat1f sums, const cv::Mat1f& inputs) const;

 private:
  void multiply(const cv::Mat1f& inputs, cv::Mat1f& outputs, bool adds) const;

  Arithmetic arithmetic_;
  cv::Mat1i panels_;  // A row for each.
  cv::Mat1f scales_;  // Of the outputs, for int16.
  cv::Mat1f bias_;
};

}  // namespace ads
