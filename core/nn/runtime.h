#pragma once

#include <functional>
#include <string>

namespace ads {

// `automatic` is CUDA where LibTorch can run on a card, else the CPU.
enum class Device { automatic, cpu, cuda };
// `int16` is for DINOv2's linear layers on the CPU, and all else is then in fp32. `automatic` is
// fp32 on CUDA. On a CPU it is int16, given AVX2, but selecting and training use bf16 where there
// are instructions for it.
enum class Precision { automatic, fp32, bf16, int16 };

struct Runtime {
  Device device = Device::automatic;
  Precision precision = Precision::automatic;
  int threads = 0;  // 0 is every core.
  // Is given a sentence, on the thread that makes a network, if a card has to be passed over.
  std::function<void(const std::string&)> tell = {};
};

}  // namespace ads
