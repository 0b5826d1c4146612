#pragma once

#include <QPainter>

#include "core/figure/panel_content.h"
#include "core/figure/theme.h"

namespace ads {

inline QPointF to_qt(Point p) {
  return {p.x, p.y};
}

inline Point from_qt(QPointF p) {
  return {p.x(), p.y()};
}

// Which part of a frame is in view.
struct Zoom {
  double factor = 1;       // 1 fits the whole frame.
  Point centre{0.5, 0.5};  // As a share of the frame's width and height.
};

// Places a frame in `cell`: centred where it fits, and without a gap where it does not.
Affine cell_from_frame(const QRectF& cell, const cv::Rect2d& frame, const Zoom& zoom = {});

struct PanelPlacement {
  QRectF cell;  // In the painter's units.
  Zoom zoom = {};
  double pixels_per_unit = 1;  // The resolution at which the picture is drawn.
  bool live = false;  // On screen, where a frame's time counts for more than the last nicety.
};

// The one painter of panels. It clips by itself, because SVG files cannot.
void paint_panel(QPainter& painter, const PanelContent& content, const PanelPlacement& placement,
                 const Theme& theme);

// The label, the bar and its two ends, filling `area`, in the painter's font.
void paint_colour_bar(QPainter& painter, const ColourScale& scale, const QRectF& area,
                      const Theme& theme);

// A line that shows on light and on dark: `colour` over a dark halo.
void stroke_with_halo(QPainter& painter, const QPainterPath& path, const QColor& colour,
                      double width);

// The parts of `line` within `box`, added to `path`.
void add_clipped(QPainterPath& path, const Polyline& line, const Affine& cell_from_line,
                 const QRectF& box);

}  // namespace ads
