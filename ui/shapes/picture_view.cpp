#include "ui/shapes/picture_view.h"

#include "ui/widgets/label.h"

namespace ads {

cv::Rect2d box_around(const std::vector<Point>& points) {
  cv::Rect2d box;
  for (const Point& p : points) {
    if (!std::isnan(p.x)) box |= cv::Rect2d(p - Point(0.5, 0.5), cv::Size2d(1, 1));
  }
  return box;
}

PictureView::PictureView(const QString& name) {
  setAccessibleName(name);
  setMinimumSize(120, 90);
}

void PictureView::show_content(PanelContent content) {
  content_ = std::move(content);
  update();
}

void PictureView::set_zoom(const Zoom& zoom) {
  zoom_ = zoom;
  update();
}

void PictureView::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  paint_panel(painter, content_, {rect(), zoom_, devicePixelRatio(), true}, theme_of(*this));
}

}  // namespace ads
