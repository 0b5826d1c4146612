#include "ui/export/figure_preview.h"

#include <algorithm>

#include <QMouseEvent>

#include "core/figure/panel_painter.h"
#include "ui/widgets/arrow_keys.h"

namespace ads {
namespace {

constexpr double kPreviewGrip = 8;  // On screen.

double distance_to_segment(QPointF point, const QLineF& line) {
  const QPointF along = line.p2() - line.p1();
  const double share = QPointF::dotProduct(point - line.p1(), along) /
                       std::max(QPointF::dotProduct(along, along), 1e-9);
  return QLineF(line.pointAt(std::clamp(share, 0.0, 1.0)), point).length();
}

// The part of the cell that the photograph fills, short of its very edge.
QRectF pictured_part(const Figure::Cell& cell) {
  return (to_qt(transformed_box(cell.figure_from_share, {0, 0, 1, 1})) & cell.area)
      .adjusted(0.01, 0.01, -0.01, -0.01);
}

// What is left of a shift if `point` is to stay within `box`.
QPointF shift_within(const QRectF& box, QPointF point, QPointF by) {
  const QPointF to = point + by;
  return QPointF(std::max(box.left(), std::min(to.x(), box.right())),
                 std::max(box.top(), std::min(to.y(), box.bottom()))) -
         point;
}

Point share_at(const Figure::Cell& cell, QPointF point) {
  point += shift_within(pictured_part(cell), point, {});
  return cell.figure_from_share.inverse()(from_qt(point));
}

}  // namespace

FigurePreview::FigurePreview(std::vector<Scene>& rows) : rows_(rows) {
  setAccessibleName("Preview");
  setAccessibleDescription(
      "Page Up and Page Down select an annotation. Arrow keys move it, or with Shift its tip; Ctrl "
      "and an arrow take it to the next picture, and Del deletes it.");
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
}

void FigurePreview::show_figure(Figure figure) {
  pressed_cell_ = nullptr;
  dragged_.reset();
  figure_ = std::move(figure);
  if (selected() && !position_of(selected_->row, selected()->panel, {})) select({});
  fit_room();
}

bool FigurePreview::eventFilter(QObject*, QEvent* event) {
  if (event->type() != QEvent::Resize) return false;
  room_ = static_cast<QResizeEvent*>(event)->size();
  if (figure_) fit_room();
  return false;
}

// All of it shows, unless that would make its text too small to read.
void FigurePreview::fit_room() {
  const QSizeF units = QSizeF(figure_->size()) / figure_->pixels_per_unit();
  const double factor =
      std::min(room_.width() / units.width(), std::max(0.8, (room_.height() - 1) / units.height()));
  setFixedSize((units * factor).toSize());
  backdrop_area_ = {};
  update();
}

std::optional<QPointF> FigurePreview::position_of(size_t row, Panel panel, Point share) const {
  for (const Figure::Cell& cell : figure_->cells()) {
    if (cell.row == row && cell.panel == panel)
      return scale() * to_qt(cell.figure_from_share(share));
  }
  return std::nullopt;
}

std::vector<FigurePreview::Shown> FigurePreview::shown() const {
  std::vector<Shown> all;
  for (const Figure::Cell& cell : figure_->cells()) {
    const Annotations& notes = rows_[cell.row].annotations;
    for (size_t i = 0; i < notes.size(); ++i) {
      if (notes[i].panel != cell.panel) continue;
      all.push_back(
          {{cell.row, i}, &cell, annotation_mark(notes[i], cell.figure_from_share, cell.area)});
    }
  }
  return all;
}

void FigurePreview::paintEvent(QPaintEvent* event) {
  if (!figure_) return;
  if (!backdrop_area_.contains(event->rect())) {
    backdrop_area_ = visibleRegion().boundingRect() | event->rect();
    backdrop_ = QImage(backdrop_area_.size() * devicePixelRatio(), QImage::Format_RGB32);
    backdrop_.setDevicePixelRatio(devicePixelRatio());
    backdrop_.fill(Qt::white);
    const double factor = scale() / figure_->pixels_per_unit();
    QPainter painter(&backdrop_);
    painter.translate(-backdrop_area_.topLeft());
    painter.setClipRect(backdrop_area_);
    painter.scale(factor, factor);
    figure_->paint(painter, factor * devicePixelRatio(), false);
  }
  QPainter painter(this);
  painter.drawImage(backdrop_area_.topLeft(), backdrop_);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.scale(scale(), scale());
  for (const auto& [place, cell, mark] : shown()) {
    paint_annotation(painter, mark);
    if (place != selected_) continue;
    const double grip = kPreviewGrip / 2 / scale();
    painter.setPen(QPen(palette().highlight(), 2 / scale()));
    painter.setBrush(Qt::NoBrush);
    if (!mark.plate.isEmpty()) painter.drawRoundedRect(mark.plate.adjusted(-2, -2, 2, 2), 4, 4);
    painter.setBrush(Qt::white);
    if (mark.plate.isEmpty()) painter.drawEllipse(mark.tail, grip, grip);
    if (mark.tip) painter.drawEllipse(*mark.tip, grip, grip);
  }
}

Annotation* FigurePreview::selected() const {
  return selected_ ? &rows_[selected_->row].annotations[selected_->index] : nullptr;
}

void FigurePreview::select(std::optional<Place> place) {
  if (place == selected_) return;
  // A label whose words have been deleted would be there unseen.
  if (const Annotation* left = selected(); left && !left->tip && left->text.isEmpty()) {
    Annotations& notes = rows_[selected_->row].annotations;
    notes.erase(notes.begin() + selected_->index);
    if (place && place->row == selected_->row && place->index > selected_->index) --place->index;
  }
  selected_ = place;
  next_text_.clear();
  emit selection_changed();
  update();
}

void FigurePreview::set_text(const QString& text) {
  (selected() ? selected()->text : next_text_) = text;
  update();
}

void FigurePreview::add(const Figure::Cell& cell, QPointF tail, std::optional<QPointF> tip) {
  Annotations& notes = rows_[cell.row].annotations;
  notes.push_back({cell.panel, share_at(cell, tail),
                   tip ? std::optional(share_at(cell, *tip)) : std::nullopt, next_text_});
  select(Place{cell.row, notes.size() - 1});
}

void FigurePreview::add_arrow() {
  const Figure::Cell& cell = figure_->cells().back();
  add(cell, (cell.area.topLeft() + cell.area.center()) / 2, cell.area.center());
  setFocus();
}

void FigurePreview::remove_selected() {
  if (!selected()) return;
  dragged_.reset();
  *selected() = {};
  select({});
}

std::optional<FigurePreview::Part> FigurePreview::part_at(const AnnotationMark& mark,
                                                          QPointF point) const {
  const double grip = kPreviewGrip / scale();
  if (mark.tip && QLineF(*mark.tip, point).length() <= grip) return Part::tip;
  if (mark.plate.contains(point) || QLineF(mark.tail, point).length() <= grip) return Part::tail;
  if (mark.tip && distance_to_segment(point, {mark.tail, *mark.tip}) <= grip) return Part::whole;
  return std::nullopt;
}

void FigurePreview::shift(const Shown& from, Part part, QPointF by) {
  const AnnotationMark& mark = from.mark;
  if (part == Part::whole) {
    by = shift_within(pictured_part(*from.cell), mark.tail, by);
    by = shift_within(pictured_part(*from.cell), mark.tip.value_or(mark.tail), by);
  }
  if (part != Part::tip) selected()->tail = share_at(*from.cell, mark.tail + by);
  if (part != Part::tail && mark.tip) selected()->tip = share_at(*from.cell, *mark.tip + by);
  update();
}

void FigurePreview::mousePressEvent(QMouseEvent* event) {
  if (!figure_ || event->button() != Qt::LeftButton) return;
  pressed_at_ = event->position() / scale();
  for (const Shown& each : shown()) {
    if (const std::optional<Part> part = part_at(each.mark, pressed_at_)) dragged_ = {each, *part};
  }
  if (dragged_) return select(dragged_->first.place);
  select({});
  for (const Figure::Cell& cell : figure_->cells()) {
    if (cell.area.contains(pressed_at_)) pressed_cell_ = &cell;
  }
}

void FigurePreview::mouseMoveEvent(QMouseEvent* event) {
  if (!figure_) return;
  const QPointF point = event->position() / scale();
  if (pressed_cell_ && QLineF(pressed_at_, point).length() * scale() >= kPreviewGrip) {
    add(*pressed_cell_, pressed_at_, pressed_at_);
    dragged_ = {
        {*selected_, std::exchange(pressed_cell_, nullptr), {pressed_at_, pressed_at_, {}, {}}},
        Part::tip};
  }
  if (dragged_) return shift(dragged_->first, dragged_->second, point - pressed_at_);
  const bool grabs = std::ranges::any_of(
      shown(), [&](const Shown& each) { return part_at(each.mark, point).has_value(); });
  setCursor(grabs ? Qt::SizeAllCursor : Qt::CrossCursor);
}

void FigurePreview::mouseReleaseEvent(QMouseEvent*) {
  if (pressed_cell_ && !next_text_.isEmpty()) add(*pressed_cell_, pressed_at_, {});
  pressed_cell_ = nullptr;
  dragged_.reset();
}

void FigurePreview::step_selection(int way) {
  const std::vector<Shown> all = shown();
  const auto count = std::ssize(all);
  if (count == 0) return;
  const auto now =
      std::ranges::find_if(all, [this](auto& each) { return each.place == selected_; });
  select(all[now == all.end() ? 0 : (now - all.begin() + way + count) % count].place);
}

void FigurePreview::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (dragged_) return;
  if (key == Qt::Key_PageDown || key == Qt::Key_PageUp) {
    if (!shown().empty()) return step_selection(key == Qt::Key_PageDown ? 1 : -1);
  }
  if (!selected()) return QWidget::keyPressEvent(event);
  if (key == Qt::Key_Delete || key == Qt::Key_Backspace) return remove_selected();
  if (key == Qt::Key_Escape) return select({});
  if (!event->text().isEmpty() && event->text()[0].isPrint()) return emit typed(event->text());
  const QPointF direction = arrow_direction(key);
  if (direction.isNull()) return QWidget::keyPressEvent(event);

  const std::vector<Shown> all = shown();
  const Shown& now = *std::ranges::find(all, *selected_, &Shown::place);
  if (!event->modifiers().testFlag(Qt::ControlModifier)) {
    const bool tip = event->modifiers().testFlag(Qt::ShiftModifier);
    return shift(now, tip ? Part::tip : Part::whole, 2 * direction);
  }
  const std::vector<Figure::Cell>& cells = figure_->cells();
  const Figure::Cell& next = cells[std::clamp<qsizetype>(
      now.cell - cells.data() + qRound(direction.x() + direction.y()), 0, std::ssize(cells) - 1)];
  const QPointF offset = next.area.center() - now.cell->area.center();
  remove_selected();
  next_text_ = now.mark.text;
  add(next, now.mark.tail + offset,
      now.mark.tip ? std::optional(*now.mark.tip + offset) : std::nullopt);
}

}  // namespace ads
