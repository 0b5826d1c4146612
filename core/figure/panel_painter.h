#pragma once

#include <QPainter>

#include "core/figure/framing.h"
#include "core/figure/panel_content.h"
#include "core/figure/theme.h"

namespace ads {

constexpr QRgb kTargetOutline = 0xffd43b;

inline QPointF to_qt(Point p) {
  return {p.x, p.y};
}

inline QRectF to_qt(const cv::Rect2d& box) {
  return {box.x, box.y, box.width, box.height};
}

inline Point from_qt(QPointF p) {
  return {p.x(), p.y()};
}

struct PanelPlacement {
  QRectF cell;  // In the painter's units.
  Zoom zoom = {};
  double pixels_per_unit = 1;  // The resolution at which the picture is drawn.
  bool live = false;  // On screen, where a frame's time counts for more than the last nicety.
};

// The one painter of panels. It clips by itself, because SVG files cannot.
void paint_panel(QPainter& painter, const PanelContent& content, const PanelPlacement& placement,
                 const Theme& theme);

// The bar between its two ends, filling `area` on one line, in the painter's font.
void paint_colour_bar(QPainter& painter, const ColourScale& scale, const QRectF& area,
                      const Theme& theme);

// A line that shows on light and on dark: `colour` over a dark halo.
void stroke_with_halo(QPainter& painter, const QPainterPath& path, const QColor& colour,
                      double width);

// The parts of `line` within `box`, added to `path`.
void add_clipped(QPainterPath& path, const Polyline& line, const Affine& cell_from_line,
                 const QRectF& box);

}  // namespace ads
