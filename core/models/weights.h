#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace ads {

// A network's parameters as plain values, so that only core/nn needs LibTorch.
struct Weights {
  struct Array {
    std::vector<int64_t> shape;
    std::vector<float> values;  // Row-major.
  };

  std::map<std::string, Array> arrays;
  std::map<std::string, std::string> metadata;
};

}  // namespace ads
