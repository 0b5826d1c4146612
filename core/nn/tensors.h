#pragma once

// Only for the sources of core/nn: Qt's `slots` macro breaks LibTorch's headers.

#include <functional>
#include <stdexcept>
#include <string>

// Before any operator's header: in the other order, Clang cannot parse LibTorch 1.13 as C++20.
#include <ATen/core/ivalue.h>
#include <opencv2/core.hpp>

#include "core/nn/runtime.h"
#include "core/nn/weights.h"

namespace ads {

// Returns the device and type that `runtime` means, and limits OpenCV's threads to it. LibTorch's
// operators then run on one thread each; see infer_in_parallel().
at::TensorOptions start_runtime(const Runtime& runtime);
// The same for a network that decides a warp, which gets bf16 only if it is asked for. Its rounding
// makes the measures far less steady.
at::TensorOptions start_steady_runtime(const Runtime& runtime);

// For training, whose operators are large enough to share out. It holds for the calling thread.
void share_operators_among_threads();

// For work on one of in_parallel()'s threads.
void keep_operators_on_this_thread();

// in_parallel(), in LibTorch's inference mode.
void infer_in_parallel(int count, const std::function<void(int)>& work);

// Whether `options` ask for bf16, and the device has instructions for it.
bool has_fast_bf16(const at::TensorOptions& options);

// a·b, plus `bias` if it is given. Without instructions for bf16, LibTorch multiplies it very
// slowly, so there oneDNN, if LibTorch has it, sums in fp32 and rounds, as those instructions do.
at::Tensor product(const at::Tensor& a, const at::Tensor& b, const at::Tensor& bias = {});
// A layer's weight, a row per output, copied and laid out as product() takes its `b` fastest.
at::Tensor right_operand(const at::Tensor& weight, const at::TensorOptions& options);

// In fp32 on the CPU, for as long as `weights` lives. Throws if the array is missing or has another
// shape.
at::Tensor view_of_array(const Weights& weights, const std::string& name, at::IntArrayRef shape);
// A copy of that.
at::Tensor tensor_from(const Weights& weights, const std::string& name, at::IntArrayRef shape);
// Likewise, for a convolution's weight of any size.
at::Tensor kernel_from(const Weights& weights, const std::string& name);

Weights::Array to_array(const at::Tensor& tensor);

// Height × width × 3 in fp32, with ImageNet's mean and deviation taken out.
at::Tensor imagenet_pixels(const cv::Mat& rgb);

// A copy of a two-dimensional tensor.
cv::Mat1f to_mat(const at::Tensor& tensor);

// Runs `work`, and leaves LibTorch's backtrace out of any error.
template <typename Work>
auto with_plain_errors(const Work& work) {
  try {
    return work();
  } catch (const c10::Error& error) {
    throw std::runtime_error(std::string("LibTorch failed: ") + error.what_without_backtrace());
  }
}

}  // namespace ads
