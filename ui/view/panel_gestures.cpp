// How a PanelView answers the mouse and the keys.
#include <algorithm>
#include <cmath>

#include <QMouseEvent>

#include "ui/view/panel_view.h"

namespace ads {
namespace {

constexpr double kWidestPixel = 64;  // On screen, at the closest zoom.
constexpr double kDivideGrip = 7;

QPointF arrow_direction(int key) {
  return {double((key == Qt::Key_Right) - (key == Qt::Key_Left)),
          double((key == Qt::Key_Down) - (key == Qt::Key_Up))};
}

}  // namespace

void PanelView::set_zoom(double factor, Point in_frame, QPointF anchor) {
  if (content().picture.empty()) return;
  const cv::Rect2d frame = content().frame;
  const double fitted = cell_from_frame(rect(), frame).mean_scale();
  factor = std::clamp(factor, std::min(1.0, 1 / (fitted * devicePixelRatio())),
                      std::max(4.0, kWidestPixel / fitted));
  const Point middle = in_frame - from_qt(anchor - QRectF(rect()).center()) / (factor * fitted);
  const auto share = [&](Point p) {
    return Point((p.x - frame.x) / frame.width, (p.y - frame.y) / frame.height);
  };
  // The other side follows what is really in the middle, after any stop at the frame's edge.
  const Affine placed = cell_from_frame(rect(), frame, {factor, share(middle)});
  view_.set_zoom(side(), {factor, share(placed.inverse()(from_qt(QRectF(rect()).center())))},
                 session_.scene());
}

void PanelView::zoom_by(double factor, QPointF anchor) {
  const double now = zoom().factor;
  // Zooming out stops at the fit.
  set_zoom(std::max(now * factor, std::min(now, 1.0)),
           widget_from_frame().inverse()(from_qt(anchor)), anchor);
}

void PanelView::zoom_to_pixels() {
  const QPointF middle = QRectF(rect()).center();
  const Affine placed = widget_from_frame();
  set_zoom(zoom().factor / (placed.mean_scale() * devicePixelRatio()),
           placed.inverse()(from_qt(middle)), middle);
}

void PanelView::pan_by(QPointF shift) {
  set_zoom(zoom().factor, widget_from_frame().inverse()({}), shift);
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
  if (drag_ == Drag::pan && zoom().factor > 1) {
    setCursor(Qt::ClosedHandCursor);
  } else {
    setCursor(near_divide(position) ? Qt::SplitHCursor : Qt::CrossCursor);
  }
  point_at(position);
}

void PanelView::mouseReleaseEvent(QMouseEvent* event) {
  if (drag_ == Drag::tool) {
    point_at(event->position());
    corrector_.release();
  } else if (drag_ == Drag::pan && event->button() == Qt::LeftButton && shows_photograph() &&
             (event->position() - pressed_at_).manhattanLength() < kDivideGrip) {
    corrector_.click(pointer_at(event->position()));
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
  view_.set_probe({});
}

}  // namespace ads
