#pragma once

#include <optional>
#include <vector>

#include <QString>

#include "core/figure/panel.h"
#include "core/geometry/affine.h"

namespace ads {

// An arrow, a label, or an arrow with a label at its tail. Its points are shares of the width and
// height of the panel's whole photograph, so it stays on its spot under any crop, size or layout.
struct Annotation {
  Panel panel = Panel::source;
  Point tail;
  std::optional<Point> tip = {};
  QString text = {};

  bool operator==(const Annotation&) const = default;
};

using Annotations = std::vector<Annotation>;

}  // namespace ads
