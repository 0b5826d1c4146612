// How a PanelView answers the mouse and the keys.
#include <algorithm>
#include <cmath>

#include <QMouseEvent>

#include "ui/view/panel_view.h"
#include "ui/widgets/arrow_keys.h"
#include "ui/widgets/drop_area.h"

namespace ads {
namespace {

constexpr double kWidestPixel = 64;  // On screen, at the closest zoom.
constexpr double kDivideGrip = 7;

}  // namespace

Zoom PanelView::zoom_at_scale(double scale) {
  const auto fitting = [this](const std::optional<Point>& subject) {
    return cell_from_frame(rect(), content().frame, {.subject = subject}).mean_scale();
  };
  const double whole = fitting({});
  Zoom next = zoom();
  if (scale <= whole) next.subject.reset();
  next.factor = std::min(scale, std::max(4 * whole, kWidestPixel)) / fitting(next.subject);
  return next;
}

void PanelView::set_zoom(Zoom zoom, Point in_frame, QPointF anchor) {
  if (content().picture.empty()) return;
  const cv::Rect2d frame = content().frame;
  const Affine share_from_frame = frame_from_share(frame).inverse();
  const Point middle = from_qt(QRectF(rect()).center());
  const double scale = cell_from_frame(rect(), frame, zoom).mean_scale();
  zoom.centre = share_from_frame(in_frame - (from_qt(anchor) - middle) / scale);
  // The other side follows what is really in the middle, after any stop at the frame's edge.
  zoom.centre = share_from_frame(cell_from_frame(rect(), frame, zoom).inverse()(middle));
  view_.set_zoom(side(), zoom, session_.scene());
}

void PanelView::zoom_by(double factor, QPointF anchor) {
  if (content().picture.empty()) return;
  const Affine placed = widget_from_frame();
  const double now = placed.mean_scale();
  // Zooming out stops at the whole photograph.
  const double least = std::min(now, cell_from_frame(rect(), content().frame).mean_scale());
  set_zoom(zoom_at_scale(std::max(now * factor, least)), placed.inverse()(from_qt(anchor)), anchor);
}

void PanelView::zoom_to_pixels() {
  if (content().picture.empty()) return;
  const QPointF middle = QRectF(rect()).center();
  set_zoom(zoom_at_scale(1 / devicePixelRatio()), widget_from_frame().inverse()(from_qt(middle)),
           middle);
}

void PanelView::pan_by(QPointF shift) {
  if (!shift.isNull()) set_zoom(zoom(), widget_from_frame().inverse()({}), shift);
}

void PanelView::click(QPointF position) {
  // A number outranks the outlines, and a small outline a large one around it.
  const auto distance = [position](const FindingMark& mark) {
    if (mark.badge.contains(position)) return 0.0;
    return mark.distance_to(position) <= 2 ? mark.box.width() * mark.box.height() : HUGE_VAL;
  };
  const std::vector<FindingMark> marks = findings();
  const auto nearest = std::ranges::min_element(marks, {}, distance);
  if (nearest != marks.end() && std::isfinite(distance(*nearest))) {
    if (nearest->index != view_.finding()) view_.show_finding(nearest->index, session_.scene());
  } else if (shows_photograph()) {
    corrector_.click(pointer_at(position));
  }
}

Pointer PanelView::pointer_at(QPointF position) {
  const Affine frame_from_widget = widget_from_frame().inverse();
  return {side(), frame_from_widget(from_qt(position)), frame_from_widget.mean_scale()};
}

void PanelView::point_at(QPointF position) {
  pointer_ = position;
  const Point in_frame = pointer_at(position).at;
  const auto& comparison = session_.scene().comparison;
  Probe probe;
  if (comparison && content().frame.contains(in_frame)) {
    if (panel_ >= Panel::deform) {
      probe = {comparison->source_from_target(in_frame), in_frame};
    } else {
      probe.in_source = content().source_from_frame(in_frame);
      probe.in_target = comparison->source_from_target.point_in_target(*probe.in_source);
    }
  }
  view_.set_probe(probe);
  if (drag_ == Drag::tool) corrector_.move(pointer_at(position));
}

bool PanelView::near_divide(QPointF position) const {
  return !options_.peek && divide() && std::abs(position.x() - *divide()) <= kDivideGrip;
}

bool PanelView::event(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) discard_pictures();
  if (event->type() == QEvent::NativeGesture) {
    const auto* pinch = static_cast<QNativeGestureEvent*>(event);
    if (pinch->gestureType() == Qt::ZoomNativeGesture)
      zoom_by(1 + pinch->value(), pinch->position());
  }
  // With the keyboard's focus here, the arrows move the pointer and not through the list.
  if (event->type() == QEvent::ShortcutOverride) {
    const auto* key = static_cast<QKeyEvent*>(event);
    if (!arrow_direction(key->key()).isNull() && !key->modifiers().testFlag(Qt::ShiftModifier)) {
      event->accept();
    }
  }
  return QWidget::event(event);
}

void PanelView::wheelEvent(QWheelEvent* event) {
  constexpr double kDoublingTurn = 360;  // Three notches.
  zoom_by(std::exp2(event->angleDelta().y() / kDoublingTurn), event->position());
}

void PanelView::mousePressEvent(QMouseEvent* event) {
  if (drag_ == Drag::tool) corrector_.release();
  pointer_ = pressed_at_ = event->position();
  const bool pans =
      event->button() == Qt::MiddleButton || event->modifiers() == Qt::ControlModifier;
  if (editable() && !pans) {
    drag_ = Drag::tool;
    corrector_.press(pointer_at(*pointer_), event->button() == Qt::RightButton);
  } else {
    drag_ = near_divide(*pointer_) && !pans ? Drag::split : Drag::pan;
  }
}

void PanelView::mouseMoveEvent(QMouseEvent* event) {
  const QPointF position = event->position();
  if (drag_ == Drag::pan && pointer_) pan_by(position - *pointer_);
  if (drag_ == Drag::split) {
    view_.change([&](ViewOptions& options) {
      options.split_at = std::clamp(position.x() / width(), 0.02, 0.98);
    });
  }
  if (drag_ == Drag::pan) {
    setCursor(Qt::ClosedHandCursor);
  } else {
    std::optional<size_t> pointed;
    for (const FindingMark& mark : findings()) {
      if (mark.badge.contains(position)) pointed = mark.index;
    }
    view_.point_at_finding(pointed);
    setCursor(near_divide(position) ? Qt::SplitHCursor : Qt::CrossCursor);
  }
  point_at(position);
}

void PanelView::mouseReleaseEvent(QMouseEvent* event) {
  if (drag_ == Drag::tool) {
    point_at(event->position());
    corrector_.release();
  } else if (drag_ == Drag::pan && event->button() == Qt::LeftButton &&
             (event->position() - pressed_at_).manhattanLength() < kDivideGrip) {
    click(event->position());
  }
  drag_ = Drag::none;
}

void PanelView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (editable()) return mousePressEvent(event);
  view_.change([this](ViewOptions& options) {
    options.enlarged = options.enlarged ? std::nullopt : std::optional(panel_);
  });
}

void PanelView::keyPressEvent(QKeyEvent* event) {
  const QPointF at = pointer_.value_or(QRectF(rect()).center());
  const QPointF direction = arrow_direction(event->key());
  if (!direction.isNull()) {
    const QPointF next =
        at + direction * (event->modifiers().testFlag(Qt::ControlModifier) ? 1 : 6);
    point_at({std::clamp<double>(next.x(), 0, width()), std::clamp<double>(next.y(), 0, height())});
  } else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
    QWidget::keyPressEvent(event);
  } else if (std::exchange(drag_, Drag::none) == Drag::tool) {
    corrector_.release();
  } else if (editable()) {
    drag_ = Drag::tool;
    corrector_.press(pointer_at(at), false);
  } else if (divide()) {
    view_.change([&](ViewOptions& options) { options.split_at = at.x() / width(); });
  }
}

void PanelView::leaveEvent(QEvent*) {
  pointer_.reset();
  view_.point_at_finding({});
  view_.set_probe({});
}

void PanelView::dragEnterEvent(QDragEnterEvent* event) {
  awaits_drop_ = accept_copy(*event);
  update();
}

void PanelView::dragLeaveEvent(QDragLeaveEvent*) {
  awaits_drop_ = false;
  update();
}

void PanelView::dropEvent(QDropEvent* event) {
  dragLeaveEvent(nullptr);
  if (accept_copy(*event)) emit dropped(event->mimeData());
}

}  // namespace ads
