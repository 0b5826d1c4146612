#pragma once

#include <QWidget>

#include "core/figure/figure.h"

namespace ads {

// A figure on which annotations are drawn, selected, moved and deleted. It sizes itself to the
// widget whose events it filters.
class FigurePreview : public QWidget {
  Q_OBJECT

 public:
  // It edits the rows' annotations in place.
  explicit FigurePreview(std::vector<Scene>& rows);

  void show_figure(Figure figure);
  // Where a point of an annotation is in this widget; none if its panel is not shown.
  std::optional<QPointF> position_of(size_t row, Panel panel, Point share) const;

  Annotation* selected() const;
  // The words of the selected annotation, or else of the next one.
  void set_text(const QString& text);
  void add_arrow();  // To be moved into place by the keys.
  void remove_selected();
  void deselect() { select(std::nullopt); }

 signals:
  void selection_changed();
  void typed(const QString& text);  // For the label, while the focus was here.

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  enum class Part { tail, tip, whole };

  struct Place {
    size_t row;
    size_t index;

    bool operator==(const Place&) const = default;
  };

  struct Shown {
    Place place;
    const Figure::Cell* cell;
    AnnotationMark mark;
  };

  // Points are in the figure's units from here on.
  double scale() const { return width() * figure_->pixels_per_unit() / figure_->size().width(); }
  void fit_room();
  std::vector<Shown> shown() const;
  std::optional<Part> part_at(const AnnotationMark& mark, QPointF point) const;
  void select(std::optional<Place> place);
  void add(const Figure::Cell& cell, QPointF tail, std::optional<QPointF> tip);
  // Puts the selected annotation where `from` is after a shift of that part, within its picture.
  void shift(const Shown& from, Part part, QPointF by);
  void step_selection(int way);

  std::vector<Scene>& rows_;
  std::optional<Figure> figure_;
  QSize room_{1000, 400};
  QImage backdrop_;  // The figure without annotations, in `backdrop_area_` of this widget.
  QRect backdrop_area_;
  std::optional<Place> selected_;
  QString next_text_;
  QPointF pressed_at_;
  const Figure::Cell* pressed_cell_ = nullptr;  // Where a new annotation may begin.
  std::optional<std::pair<Shown, Part>> dragged_;
};

}  // namespace ads
