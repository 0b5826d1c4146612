#include "core/nn/tensors.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/mkldnn_convolution.h>
#include <ATen/ops/ones.h>
#include <c10/core/InferenceMode.h>

#include "core/base/parallel.h"
#include "core/nn/device_choice.h"

namespace ads {
namespace {

bool cpu_has_bf16() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx512bf16");
#else
  return false;
#endif
}

bool uses_onednn_in_fp32(const at::TensorOptions& options) {
  return options.device().is_cpu() && at::hasMKLDNN() &&
         (options.dtype() == at::kFloat || !cpu_has_bf16());
}

// One of LibTorch's own kernels, then cuBLAS, and a copy back that waits for both.
CudaTrial try_cuda(at::ScalarType type) {
  if (!at::hasCUDA()) return {};
  try {
    const at::Tensor ones = at::ones({8, 8}, at::TensorOptions(at::kCUDA).dtype(type));
    ones.mm(ones).cpu();
    return {true};
  } catch (const c10::Error& error) {
    const std::string text = error.what_without_backtrace();
    return {true, text.substr(0, text.find('\n'))};
  }
}

}  // namespace

at::TensorOptions start_runtime(const Runtime& runtime) {
  limit_threads(runtime.threads);
  at::set_num_threads(1);
  const bool cuda = uses_cuda(runtime, [&] {
    return try_cuda(runtime.precision == Precision::bf16 ? at::kBFloat16 : at::kFloat);
  });
  if (cuda) {
    // TF32 keeps 10 of a float's 23 bits, and cuDNN uses it unless it is told not to.
    at::globalContext().setAllowTF32CuBLAS(false);
    at::globalContext().setAllowTF32CuDNN(false);
  }
  const bool bf16 = runtime.precision == Precision::automatic
                        ? !cuda && cpu_has_bf16()
                        : runtime.precision == Precision::bf16;
  return at::TensorOptions(cuda ? at::kCUDA : at::kCPU).dtype(bf16 ? at::kBFloat16 : at::kFloat);
}

at::TensorOptions start_steady_runtime(const Runtime& runtime) {
  const at::TensorOptions options = start_runtime(runtime);
  return runtime.precision == Precision::bf16 ? options : options.dtype(at::kFloat);
}

void share_operators_among_threads() {
  at::set_num_threads(cv::getNumThreads());
}

void keep_operators_on_this_thread() {
  // The count belongs to a thread, and asking for it sets it.
  at::get_num_threads();
  keep_blas_on_this_thread();
}

void infer_in_parallel(int count, const std::function<void(int)>& work) {
  in_parallel(count, [&](int i) {
    const c10::InferenceMode inference;
    keep_operators_on_this_thread();
    work(i);
  });
}

bool has_fast_bf16(const at::TensorOptions& options) {
  return options.dtype() == at::kBFloat16 && (options.device().is_cuda() || cpu_has_bf16());
}

at::Tensor product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& bias) {
  if (!uses_onednn_in_fp32(a.options())) return bias.defined() ? at::addmm(bias, a, b) : a.mm(b);
  // As a 1×1 convolution it reaches oneDNN, which picks its code by what the processor can do.
  // mm() reaches OpenBLAS, which goes by model and is several times slower on one it does not know.
  const at::Tensor pixels = a.to(at::kFloat).contiguous().view({1, a.size(0), 1, a.size(1)});
  const at::Tensor kernel = b.t().to(at::kFloat).contiguous().view({b.size(1), b.size(0), 1, 1});
  return at::mkldnn_convolution(pixels.permute({0, 3, 1, 2}), kernel,
                                bias.defined() ? bias.to(at::kFloat) : bias, {0, 0}, {1, 1}, {1, 1},
                                1)
      .permute({0, 2, 3, 1})
      .reshape({a.size(0), b.size(1)})
      .to(a.scalar_type());
}

at::Tensor right_operand(const at::Tensor& weight, const at::TensorOptions& options) {
  const at::Tensor converted = weight.to(options);
  return uses_onednn_in_fp32(options) ? converted.clone(at::MemoryFormat::Contiguous).t()
                                      : converted.t().clone(at::MemoryFormat::Contiguous);
}

at::Tensor view_of_array(const Weights& weights, const std::string& name, at::IntArrayRef shape) {
  const auto found = weights.arrays.find(name);
  if (found == weights.arrays.end() || found->second.shape != shape) {
    throw std::runtime_error("The weights do not fit the network: “" + name +
                             "” is missing or has another shape.");
  }
  return at::from_blob(const_cast<float*>(found->second.values.data()), shape);
}

at::Tensor tensor_from(const Weights& weights, const std::string& name, at::IntArrayRef shape) {
  return view_of_array(weights, name, shape).clone();
}

at::Tensor kernel_from(const Weights& weights, const std::string& name) {
  std::vector<int64_t> shape;
  if (weights.arrays.contains(name)) shape = weights.arrays.at(name).shape;
  shape.resize(4);
  return tensor_from(weights, name, shape);
}

Weights::Array to_array(const at::Tensor& tensor) {
  const at::Tensor values = tensor.detach().to(at::kCPU, at::kFloat).contiguous();
  const float* first = values.data_ptr<float>();
  return {values.sizes().vec(), {first, first + values.numel()}};
}

at::Tensor imagenet_pixels(const cv::Mat& rgb) {
  at::Tensor result = at::empty({rgb.rows, rgb.cols, 3}, at::kFloat);
  cv::Mat3f pixels(rgb.rows, rgb.cols, static_cast<cv::Vec3f*>(result.data_ptr()));
  rgb.convertTo(pixels, CV_32F, 1.0 / 255);
  cv::subtract(pixels, cv::Scalar(0.485, 0.456, 0.406), pixels);
  cv::multiply(pixels, cv::Scalar(1 / 0.229, 1 / 0.224, 1 / 0.225), pixels);
  return result;
}

cv::Mat1f to_mat(const at::Tensor& tensor) {
  cv::Mat1f result(static_cast<int>(tensor.size(0)), static_cast<int>(tensor.size(1)));
  at::from_blob(result.data, tensor.sizes()).copy_(tensor);
  return result;
}

}  // namespace ads
