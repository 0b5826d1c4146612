#pragma once

#include <algorithm>
#include <cstddef>

namespace ads {

// Up to `most` of `all`, evenly spaced and in order.
template <typename List>
List evenly_spaced(const List& all, size_t most) {
  const size_t size = all.size();
  const size_t count = std::min(size, most);
  List taken(count);
  for (size_t i = 0; i < count; ++i) taken[i] = all[(2 * i + 1) * size / (2 * count)];
  return taken;
}

}  // namespace ads
