#include "ui/view/panel_pixmap.h"

#include "ui/widgets/label.h"

namespace ads {

QPixmap panel_pixmap(const QWidget& widget, QSize size, const PanelContent& content,
                     const Zoom& zoom) {
  const Theme theme = theme_of(widget);
  const double density = widget.devicePixelRatio();
  QPixmap pixmap(size * density);
  pixmap.setDevicePixelRatio(density);
  pixmap.fill(theme.well);
  QPainter painter(&pixmap);
  paint_panel(painter, content, {QRect({}, size), zoom, density, true}, theme);
  return pixmap;
}

}  // namespace ads
