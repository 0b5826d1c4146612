#pragma once

namespace ads {

// CMakeLists.txt reads it from here. Raise it whenever results change, so that `ads batch` does
// not resume across the change.
constexpr auto kVersion = "0.3.0";

}  // namespace ads
