#pragma once

#include <QWidget>

#include "core/figure/panel_painter.h"

namespace ads {

// Around the points that are not NaN; empty without any.
cv::Rect2d box_around(const std::vector<Point>& points);

// One picture that is no part of a pair, with its grid and outlines.
class PictureView : public QWidget {
 public:
  explicit PictureView(const QString& name);

  const PanelContent& content() const { return content_; }
  void show_content(PanelContent content);
  const Zoom& zoom() const { return zoom_; }
  void set_zoom(const Zoom& zoom);
  Affine widget_from_frame() const { return cell_from_frame(rect(), content_.frame, zoom_); }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  PanelContent content_;
  Zoom zoom_;
};

}  // namespace ads
