#pragma once

namespace ads {

// `automatic` is CUDA where LibTorch has a device for it, else the CPU.
enum class Device { automatic, cpu, cuda };
// `automatic` is bf16 on a CPU that has instructions for it, else fp32.
enum class Precision { automatic, fp32, bf16 };

struct Runtime {
  Device device = Device::automatic;
  Precision precision = Precision::automatic;
  int threads = 0;  // 0 is every core.
};

}  // namespace ads
