#pragma once

namespace ads {

// CMakeLists.txt reads it from here.
constexpr auto kVersion = "0.3.0";

// A checksum of the sources of core, which the build takes. A result that was made under another
// one is never taken for current.
extern const char* const kSourceChecksum;

}  // namespace ads
