#pragma once

#include <array>

#include <QString>

namespace ads {

// Where the target's camera stands against the source's, as the target picture shows the object.
enum class SeenFrom { left, right, above, below, elsewhere };

inline QString seen_from_name(SeenFrom side) {
  return std::array{"left", "right", "above", "below", "elsewhere"}.at(static_cast<size_t>(side));
}

}  // namespace ads
