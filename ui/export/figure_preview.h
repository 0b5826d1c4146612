#pragma once

#include <QWidget>

#include "core/figure/figure.h"

namespace ads {

// A figure at the width of this widget, on which arrows are dragged and labels clicked into place.
class FigurePreview : public QWidget {
  Q_OBJECT

 public:
  FigurePreview();

  void show_figure(Figure figure);

 signals:
  // While the button is down, and once more, `finished`, when it comes up.
  void drawn(const ads::Annotation& annotation, bool finished);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  double scale() const;
  void draw_to(QPointF position, bool finished);

  std::optional<Figure> figure_;
  std::optional<Figure::Cell> cell_;  // Where the present drag began.
  QPointF start_;
};

}  // namespace ads
