#pragma once

#include <array>

#include <QString>

namespace ads {

enum class Side { source, target };
inline constexpr std::array kSides{Side::source, Side::target};

template <typename Value>
struct BySide {
  Value source = {};
  Value target = {};

  Value& operator[](Side side) { return side == Side::source ? source : target; }
  const Value& operator[](Side side) const { return side == Side::source ? source : target; }
  bool operator==(const BySide&) const = default;
};

inline Side other(Side side) {
  return side == Side::source ? Side::target : Side::source;
}

// make(side) for each side in turn.
template <typename Make>
auto by_side(const Make& make) {
  return BySide<decltype(make(Side::source))>{make(Side::source), make(Side::target)};
}

inline QString side_name(Side side) {
  return side == Side::source ? "source" : "target";
}

}  // namespace ads
