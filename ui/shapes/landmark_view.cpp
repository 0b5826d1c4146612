#include "ui/shapes/landmark_view.h"

#include <QMouseEvent>
#include <QPainterPath>

#include "core/figure/canvas.h"
#include "ui/widgets/arrow_keys.h"

namespace ads {
namespace {

// A doubtful one is a diamond, so that colour is not needed to tell it.
void paint_landmark(QPainter& painter, const PlacedLandmark& landmark, QPointF at, bool selected,
                    const QString& number) {
  const bool by_hand = landmark.origin != PlacedLandmark::Origin::carried;
  const QColor colour = landmark.doubtful() ? 0xffb000 : by_hand ? 0xffffff : 0x56d4ff;
  const double radius = selected ? 10 : number.isEmpty() ? 3 : 5;
  QPainterPath mark;
  if (landmark.doubtful()) {
    const double r = 1.35 * radius;
    mark.addPolygon(QPolygonF({{0, -r}, {r, 0}, {0, r}, {-r, 0}, {0, -r}}).translated(at));
  } else {
    mark.addEllipse(at, radius, radius);
  }
  mark.addEllipse(at, 0.5, 0.5);
  painter.strokePath(mark, QPen(QColor(0, 0, 0, 170), selected ? 4 : 3));
  painter.strokePath(mark, QPen(colour, selected ? 2 : 1.4));
  QPainterPath text;
  text.addText(at + QPointF(radius + 3, -radius), figure_font(selected ? 14 : 12, QFont::DemiBold),
               number);
  painter.strokePath(text,
                     QPen(QColor(0, 0, 0, 190), 2.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.fillPath(text, colour);
}

}  // namespace

void LandmarkView::show_landmarks(std::vector<PlacedLandmark> landmarks,
                                  std::optional<size_t> selected) {
  if (landmarks.size() != landmarks_.size()) press_.reset();
  landmarks_ = std::move(landmarks);
  selected_ = selected < landmarks_.size() ? selected : std::nullopt;
  update();
}

void LandmarkView::set_placing(bool placing) {
  if (std::exchange(placing_, placing) != placing) cross_.reset();
  setCursor(placing ? Qt::CrossCursor : Qt::ArrowCursor);
}

void LandmarkView::paintEvent(QPaintEvent* event) {
  // More numbers than this would hide the object.
  constexpr long kMostNumbered = 40;
  PictureView::paintEvent(event);
  if (content().picture.empty()) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const Affine placed = widget_from_frame();
  const auto in_view = [&](const PlacedLandmark& landmark) {
    return !landmark.missing() && QRectF(rect()).contains(to_qt(placed(landmark.place)));
  };
  const bool numbered = std::ranges::count_if(landmarks_, in_view) <= kMostNumbered;
  for (size_t k = 0; k < landmarks_.size(); ++k) {
    PlacedLandmark landmark = landmarks_[k];
    if (press_ && press_->landmark == k) landmark.place = press_->held;
    if (!in_view(landmark)) continue;
    paint_landmark(painter, landmark, to_qt(placed(landmark.place)), k == selected_,
                   numbered || k == selected_ ? QString::number(k + 1) : QString());
  }
  if (!cross_) return;
  QPainterPath cross;
  for (const QPointF arm : {QPointF(9, 0), QPointF(0, 9)}) {
    cross.moveTo(to_qt(placed(*cross_)) - arm);
    cross.lineTo(to_qt(placed(*cross_)) + arm);
  }
  stroke_with_halo(painter, cross, Qt::white, 1.4);
}

std::optional<size_t> LandmarkView::landmark_at(QPointF position) const {
  std::optional<size_t> nearest;
  double least = placing_ ? 7 : 14;
  for (size_t k = 0; k < landmarks_.size(); ++k) {
    const double away = cv::norm(widget_from_frame()(landmarks_[k].place) - from_qt(position));
    if (landmarks_[k].missing() || away >= least) continue;
    least = away;
    nearest = k;
  }
  return nearest;
}

Point LandmarkView::within_frame(Point p) const {
  const cv::Size size = content().picture.size();
  return {std::clamp(p.x, 0.0, size.width - 1.0), std::clamp(p.y, 0.0, size.height - 1.0)};
}

// Shows that point of the frame at that position, at so many of the widget's pixels to one.
void LandmarkView::pin(Point in_frame, QPointF position, double scale) {
  const cv::Rect2d& frame = content().frame;
  const Point middle = in_frame + from_qt(QRectF(rect()).center() - position) / scale;
  set_zoom({std::max(1.0, scale / cell_from_frame(rect(), frame).mean_scale()),
            frame_from_share(frame).inverse()(middle)});
}

void LandmarkView::mousePressEvent(QMouseEvent* event) {
  if (content().picture.empty() || event->button() != Qt::LeftButton) return;
  const QPointF position = event->position();
  const std::optional<size_t> landmark = landmark_at(position);
  if (landmark) emit picked(*landmark);
  press_ = {position, widget_from_frame().inverse()(from_qt(position)), landmark,
            landmark ? landmarks_[*landmark].place : Point()};
}

void LandmarkView::mouseMoveEvent(QMouseEvent* event) {
  if (!press_) return;
  const QPointF position = event->position();
  press_->dragged |= (position - press_->position).manhattanLength() > (press_->landmark ? 1 : 4);
  if (!press_->dragged) return;
  const Affine placed = widget_from_frame();
  if (!press_->landmark) return pin(press_->in_frame, position, placed.mean_scale());
  press_->held = within_frame(landmarks_[*press_->landmark].place +
                              placed.inverse()(from_qt(position)) - press_->in_frame);
  update();
}

void LandmarkView::mouseReleaseEvent(QMouseEvent* event) {
  if (!press_ || event->button() != Qt::LeftButton) return;
  const Press press = *std::exchange(press_, std::nullopt);
  if (press.landmark && press.dragged) emit moved(*press.landmark, press.held);
  if (!press.landmark && !press.dragged && content().frame.contains(press.in_frame))
    emit clicked(press.in_frame);
}

void LandmarkView::wheelEvent(QWheelEvent* event) {
  constexpr double kLargestPixel = 40;
  if (content().picture.empty() || press_) return;
  const Affine placed = widget_from_frame();
  const double scale = placed.mean_scale() * std::pow(1.25, event->angleDelta().y() / 120.0);
  pin(placed.inverse()(from_qt(event->position())), event->position(),
      std::min(scale, kLargestPixel));
}

void LandmarkView::keyPressEvent(QKeyEvent* event) {
  if (content().picture.empty()) return event->ignore();
  const Affine frame_from_widget = widget_from_frame().inverse();
  const Point middle = frame_from_widget(from_qt(QRectF(rect()).center()));
  const double on_screen = event->modifiers() & Qt::ShiftModifier ? 16 : 2;
  const Point step =
      from_qt(arrow_direction(event->key())) * on_screen * frame_from_widget.mean_scale();
  if (placing_ && event->key() == Qt::Key_Space) {
    emit clicked(cross_.value_or(middle));
  } else if (placing_ && step != Point()) {
    cross_ = within_frame(cross_.value_or(middle) + step);
    update();
  } else if (selected_ && step != Point()) {
    const PlacedLandmark& landmark = landmarks_[*selected_];
    emit moved(*selected_, within_frame(landmark.missing() ? middle : landmark.place + step));
  } else {
    event->ignore();
  }
}

}  // namespace ads
