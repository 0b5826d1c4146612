#pragma once

#include <optional>
#include <stdexcept>

#include "core/nn/runtime.h"

namespace ads {

// What comes of trying a little work on CUDA. A LibTorch may see a card, and have no kernels for
// it.
struct CudaTrial {
  bool has_card = false;
  std::optional<std::string> fault = {};
};

// Throws if CUDA was asked for and cannot be had.
inline bool uses_cuda(const Runtime& runtime, const std::function<CudaTrial()>& try_cuda) {
  const bool asked = runtime.device == Device::cuda;
  const bool int16 = runtime.precision == Precision::int16;
  if (asked && int16)
    throw std::runtime_error("int16 is only for the CPU. On CUDA, use fp32 or bf16.");
  if (runtime.device == Device::cpu || int16) return false;

  const auto [has_card, fault] = try_cuda();
  if (asked && !has_card) {
    throw std::runtime_error(
        "CUDA is not available: there is no GPU, or this LibTorch was built without CUDA. "
        "Use --device cpu, or build against a CUDA LibTorch.");
  }
  if (!fault) return has_card;
  const std::string cause = "This LibTorch cannot run on the GPU (" + *fault + ")";
  if (asked) {
    throw std::runtime_error(cause +
                             ". Use --device cpu, or build against one that supports the card.");
  }
  if (runtime.tell) runtime.tell(cause + ", so the CPU is used.");
  return false;
}

}  // namespace ads
