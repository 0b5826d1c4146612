#include "ui/export/figure_preview.h"

#include <algorithm>

#include <QMouseEvent>

namespace ads {

FigurePreview::FigurePreview() {
  setAccessibleName("Preview");
  setCursor(Qt::CrossCursor);
}

double FigurePreview::scale() const {
  return double(width()) / figure_->size().width();
}

void FigurePreview::show_figure(Figure figure) {
  figure_ = std::move(figure);
  resizeEvent(nullptr);
  update();
}

void FigurePreview::resizeEvent(QResizeEvent*) {
  if (figure_) setFixedHeight(qRound(figure_->size().height() * scale()));
}

void FigurePreview::paintEvent(QPaintEvent* event) {
  if (!figure_) return;
  QPainter painter(this);
  painter.fillRect(rect(), Qt::white);
  painter.setClipRect(event->rect());
  painter.scale(scale(), scale());
  figure_->paint(painter, scale() * devicePixelRatio());
}

void FigurePreview::mousePressEvent(QMouseEvent* event) {
  if (!figure_ || event->button() != Qt::LeftButton) return;
  start_ = event->position();
  cell_ = std::ranges::min(figure_->cells(), {}, [this](const Figure::Cell& cell) {
    return QLineF(cell.area.center(), start_ / scale()).length();
  });
}

void FigurePreview::mouseMoveEvent(QMouseEvent* event) {
  draw_to(event->position(), false);
}

void FigurePreview::mouseReleaseEvent(QMouseEvent* event) {
  draw_to(event->position(), true);
  cell_.reset();
}

void FigurePreview::draw_to(QPointF position, bool finished) {
  constexpr double kShortestArrow = 8;
  if (!cell_) return;
  const auto in_cell = [this](QPointF p) {
    const QPointF offset = p / scale() - cell_->area.topLeft();
    return QPointF(offset.x() / cell_->area.width(), offset.y() / cell_->area.height());
  };
  Annotation annotation{cell_->row, cell_->panel, in_cell(start_)};
  if (QLineF(start_, position).length() >= kShortestArrow) annotation.tip = in_cell(position);
  emit drawn(annotation, finished);
}

}  // namespace ads
