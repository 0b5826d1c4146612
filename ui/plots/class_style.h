#pragma once

#include <QPainterPath>

#include "core/figure/theme.h"

namespace ads {

// Tells classes apart twice over, so that neither colour nor shape is needed alone.
struct ClassStyle {
  QColor colour;
  int shape;
  bool hatched;  // For bars, which have no shape, once the colours have run out.
};

// The colours are Okabe and Ito's, which people of each common colour blindness can tell apart. No
// two of the first 56 styles are the same.
ClassStyle class_style(size_t index, const Theme& theme);

// About the origin, and with about the ink of a disc that is `size` across.
QPainterPath marker_path(int shape, double size);

}  // namespace ads
