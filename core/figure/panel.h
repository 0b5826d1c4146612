#pragma once

#include <array>

namespace ads {

// The columns, from left to right. `before` is the error before any alignment.
enum class Panel { source, align, deform, before, subtract, target };
inline constexpr std::array kPanels{Panel::source, Panel::align,    Panel::deform,
                                    Panel::before, Panel::subtract, Panel::target};

}  // namespace ads
