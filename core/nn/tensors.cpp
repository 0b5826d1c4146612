#include "core/nn/tensors.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/from_blob.h>

namespace ads {
namespace {

bool cpu_has_bf16() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx512bf16");
#else
  return false;
#endif
}

}  // namespace

at::TensorOptions start_runtime(const Runtime& runtime) {
  // OpenCV's count respects CPU affinity and container quotas.
  at::set_num_threads(runtime.threads > 0 ? runtime.threads : cv::getNumberOfCPUs());
  const bool cuda = runtime.device != Device::cpu && at::hasCUDA();
  if (runtime.device == Device::cuda && !cuda) {
    throw std::runtime_error(
        "CUDA is not available: there is no GPU, or this LibTorch was built without CUDA. "
        "Use --device cpu, or build against a CUDA LibTorch.");
  }
  const bool bf16 = runtime.precision == Precision::automatic
                        ? !cuda && cpu_has_bf16()
                        : runtime.precision == Precision::bf16;
  return at::TensorOptions(cuda ? at::kCUDA : at::kCPU).dtype(bf16 ? at::kBFloat16 : at::kFloat);
}

at::Tensor tensor_from(const Weights& weights, const std::string& name, at::IntArrayRef shape) {
  const auto found = weights.arrays.find(name);
  if (found == weights.arrays.end() || found->second.shape != shape) {
    throw std::runtime_error("The weights do not fit the network: “" + name +
                             "” is missing or has another shape.");
  }
  return at::from_blob(const_cast<float*>(found->second.values.data()), shape).clone();
}

cv::Mat1f to_mat(const at::Tensor& tensor) {
  cv::Mat1f result(static_cast<int>(tensor.size(0)), static_cast<int>(tensor.size(1)));
  at::from_blob(result.data, tensor.sizes()).copy_(tensor);
  return result;
}

}  // namespace ads
