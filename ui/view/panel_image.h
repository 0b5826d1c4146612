#pragma once

#include <QImage>
#include <QWidget>

#include "core/figure/panel_painter.h"

namespace ads {

// A part of a widget, as a value that another thread may read.
struct Surface {
  QSize size;
  double density = 1;
  Theme theme;
};

Surface surface_of(const QWidget& widget, QSize size);

QImage panel_image(const Surface& surface, const PanelContent& content, const Zoom& zoom = {});

}  // namespace ads
