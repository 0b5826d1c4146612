#include "core/nn/cpu/packed_layer.h"

#include <array>

#include "core/base/parallel.h"

namespace ads {
namespace {

// A matrix in the words of a Product.
struct Operand {
  cv::Mat words;
  cv::Mat1f scales = {};
};

Operand operand_of(const cv::Mat1f& values, const Arithmetic& arithmetic) {
  if (!arithmetic.int16) return {values};
  Operand operand{cv::Mat(values.rows, values.cols / 2, CV_16SC2), cv::Mat1f(values.rows, 1)};
  for (int row = 0; row < values.rows; ++row) {
    operand.scales(row) =
        arithmetic.kernels->quantize(values[row], values.cols, operand.words.ptr<int16_t>(row));
  }
  return operand;
}

}  // namespace

const Kernels* const* usable_kernels() {
#ifdef __x86_64__
  static constexpr std::array<const Kernels*, 5> kAll{&kVnniKernels, &kAvx512Kernels, &kAvx2Kernels,
                                                      &kPortableKernels, nullptr};
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return &kAll[3];
  if (!__builtin_cpu_supports("avx512bw")) return &kAll[2];
  return &kAll.at(__builtin_cpu_supports("avx512vnni") ? 0 : 1);
#else
  static constexpr std::array<const Kernels*, 2> kAll{&kPortableKernels, nullptr};
  return kAll.data();
#endif
}

PackedLayer::PackedLayer(const cv::Mat1f& weight, cv::Mat1f bias, const Arithmetic& arithmetic)
    : arithmetic_(arithmetic), bias_(std::move(bias)) {
  const int panel = arithmetic.kernels->panel;
  CV_Assert(weight.rows % panel == 0 && weight.cols % panel == 0 && bias_.cols == weight.rows);
  const int depth = weight.cols / (arithmetic.int16 ? 2 : 1);
  panels_.create(weight.rows / panel, depth * panel);
  if (arithmetic.int16) scales_.create(weight.rows, 1);
  in_parallel(panels_.rows, [&](int i) {
    const cv::Range outputs(i * panel, (i + 1) * panel);
    const Operand part = operand_of(weight.rowRange(outputs), arithmetic);
    cv::transpose(part.words, cv::Mat(depth, panel, part.words.type(), panels_[i]));
    if (arithmetic.int16) part.scales.copyTo(scales_.rowRange(outputs));
  });
}

cv::Mat1f PackedLayer::apply(const cv::Mat1f& inputs) const {
  cv::Mat1f outputs(inputs.rows, bias_.cols);
  multiply(inputs, outputs, false);
  return outputs;
}

void PackedLayer::add_to(cv::Mat1f sums, const cv::Mat1f& inputs) const {
  multiply(inputs, sums, true);
}

void PackedLayer::multiply(const cv::Mat1f& inputs, cv::Mat1f& outputs, bool adds) const {
  const Kernels& kernels = *arithmetic_.kernels;
  const Operand left = operand_of(inputs, arithmetic_);
  CV_Assert(left.words.cols * kernels.panel == panels_.cols &&
            outputs.size() == cv::Size(bias_.cols, inputs.rows));
  (arithmetic_.int16 ? kernels.multiply_int16 : kernels.multiply_floats)(
      {.rows = inputs.rows,
       .columns = outputs.cols,
       .depth = left.words.cols,
       .left = left.words.data,
       .left_stride = static_cast<std::ptrdiff_t>(left.words.step / sizeof(float)),
       .right = panels_.data,
       .out = outputs[0],
       .out_stride = static_cast<std::ptrdiff_t>(outputs.step1()),
       .row_scales = arithmetic_.int16 ? left.scales[0] : nullptr,
       .column_scales = arithmetic_.int16 ? scales_[0] : nullptr,
       .bias = bias_[0],
       .adds = adds});
}

}  // namespace ads
