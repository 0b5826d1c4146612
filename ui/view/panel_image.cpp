#include "ui/view/panel_image.h"

#include "ui/widgets/label.h"

namespace ads {

Surface surface_of(const QWidget& widget, QSize size) {
  return {size, widget.devicePixelRatio(), theme_of(widget)};
}

QImage panel_image(const Surface& surface, const PanelContent& content, const Zoom& zoom) {
  QImage image(surface.size * surface.density, QImage::Format_RGB32);
  image.setDevicePixelRatio(surface.density);
  image.fill(surface.theme.well);
  QPainter painter(&image);
  paint_panel(painter, content, {QRect({}, surface.size), zoom, surface.density, true},
              surface.theme);
  return image;
}

}  // namespace ads
