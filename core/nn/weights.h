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

    bool operator==(const Array&) const = default;
  };

  std::map<std::string, Array> arrays;
  std::map<std::string, std::string> metadata;

  bool has_arrays_under(const std::string& prefix) const {
    const auto first = arrays.lower_bound(prefix);
    return first != arrays.end() && first->first.starts_with(prefix);
  }

  // The metadata under `key`, or nothing.
  std::string says(const std::string& key) const {
    return metadata.contains(key) ? metadata.at(key) : std::string();
  }
};

// Copies the arrays whose names begin with `from`, with `to` in its place.
inline void copy_arrays(const Weights& source, const std::string& from, Weights& target,
                        const std::string& to) {
  for (const auto& [name, array] : source.arrays) {
    if (name.starts_with(from)) target.arrays[to + name.substr(from.size())] = array;
  }
}

}  // namespace ads
