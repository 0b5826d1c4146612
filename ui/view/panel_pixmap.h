#pragma once

#include <QPixmap>
#include <QWidget>

#include "core/figure/panel_painter.h"

namespace ads {

// `content` at `size`, in the colours and at the resolution of `widget`.
QPixmap panel_pixmap(const QWidget& widget, QSize size, const PanelContent& content,
                     const Zoom& zoom = {});

}  // namespace ads
