#include "ui/tools/corrector.h"

#include <QPainterPath>

namespace ads {
namespace {

// In units of the screen.
constexpr double kStrokeStep = 2;

void paint_landmark(QPainter& painter, QPointF at, size_t index, bool stressed) {
  QPainterPath ring;
  ring.addEllipse(at, 6, 6);
  ring.addEllipse(at, 0.6, 0.6);
  const QColor colour = series_colour(index).lighter(125);
  stroke_with_halo(painter, ring, stressed ? Qt::white : colour, 2);

  QFont font = painter.font();
  font.setPixelSize(10);
  font.setBold(true);
  const QRectF badge(at + QPointF(6, -19), QSizeF(index < 9 ? 13 : 18, 13));
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawRoundedRect(badge, 3, 3);
  painter.setFont(font);
  painter.setPen(Qt::black);
  painter.drawText(badge, Qt::AlignCenter, QString::number(index + 1));
}

}  // namespace

Corrector::Corrector(Session& session, ViewState& view) : session_(session), view_(view) {
  connect(&session, &Session::opened, this, &Corrector::forget);
  connect(&session, &Session::edited, this, &Corrector::changed);
  connect(&session, &Session::readiness_changed, this, &Corrector::changed);
  connect(&view, &ViewState::options_changed, this, [this] {
    if (std::exchange(tool_, view_.options().tool) != tool_) forget();
  });
}

void Corrector::forget() {
  pressed_.reset();
  select_.forget();
  session_.want_selection(tool_ == Tool::select);
  pending_.reset();
  selected_.reset();
  emit changed();
}

Point Corrector::within_image(const Pointer& pointer) const {
  const cv::Rect2d bounds = bounds_of(session_.images()[pointer.side].image.size());
  return {std::clamp(pointer.at.x, bounds.x, bounds.br().x),
          std::clamp(pointer.at.y, bounds.y, bounds.br().y)};
}

std::optional<size_t> Corrector::landmark_at(const Pointer& pointer) const {
  const std::vector<Landmark>& landmarks = session_.corrections().landmarks;
  const auto distance = [&](const Landmark& l) { return cv::norm(l[pointer.side] - pointer.at); };
  const auto nearest = std::ranges::min_element(landmarks, {}, distance);
  if (nearest == landmarks.end() || !pointer.reaches((*nearest)[pointer.side])) {
    return std::nullopt;
  }
  return nearest - landmarks.begin();
}

void Corrector::press(const Pointer& pointer, bool secondary) {
  ++gesture_;
  pressed_ = {pointer.side, within_image(pointer), pointer.pixels_per_unit};
  if (tool_ == Tool::landmarks) {
    press_landmark(pointer, secondary);
  } else if (view_.options().brushing()) {
    Corrections next = session_.corrections();
    next.strokes.push_back({{pointer.at},
                            view_.options().brush_radius * pointer.pixels_per_unit,
                            (tool_ == Tool::brush) != secondary,
                            pointer.side});
    session_.correct(next, "brush stroke", gesture_);
  } else {
    select_.press(*pressed_, secondary);
  }
  emit changed();
}

void Corrector::press_landmark(const Pointer& pointer, bool secondary) {
  const bool completes = pending_ && pending_->side != pointer.side && !secondary;
  selected_ = completes ? std::nullopt : landmark_at(pointer);
  if (completes) {
    Corrections next = session_.corrections();
    selected_ = next.landmarks.size();
    Landmark& landmark = next.landmarks.emplace_back();
    landmark[pending_->side] = pending_->at;
    landmark[pointer.side] = pressed_->at;
    session_.correct(next, "adding a landmark", gesture_);
  }
  pending_ = selected_ || secondary ? std::nullopt : pressed_;
  if (secondary) delete_selected();
}

void Corrector::move(const Pointer& pointer) {
  if (!pressed_ || pressed_->side != pointer.side) return;
  Corrections next = session_.corrections();
  if (tool_ == Tool::select) {
    select_.move({pointer.side, within_image(pointer), pointer.pixels_per_unit});
  } else if (pending_) {
    pending_->at = within_image(pointer);
  } else if (selected_ && *selected_ < next.landmarks.size()) {
    next.landmarks[*selected_][pointer.side] = within_image(pointer);
    session_.correct(next, "moving a landmark", gesture_);
  } else if (view_.options().brushing() && !next.strokes.empty()) {
    std::vector<Point>& points = next.strokes.back().points;
    if (points.empty() ||
        cv::norm(pointer.at - points.back()) >= kStrokeStep * pointer.pixels_per_unit) {
      points.push_back(pointer.at);
      session_.correct(next, "brush stroke", gesture_);
    }
  }
  emit changed();
}

void Corrector::release() {
  select_.release();
  pressed_.reset();
  emit changed();
}

void Corrector::delete_selected() {
  if (tool_ == Tool::select) return select_.clear();
  Corrections next = session_.corrections();
  if (!selected_ || *selected_ >= next.landmarks.size()) return;
  next.landmarks.erase(next.landmarks.begin() + *std::exchange(selected_, std::nullopt));
  session_.correct(next, "deleting a landmark");
}

bool Corrector::cancel_pending() {
  if (!pending_) return false;
  forget();
  return true;
}

void Corrector::clear_all() {
  session_.correct({session_.corrections().sizes}, "removing all corrections");
  forget();
}

QString Corrector::hint() const {
  if (pending_) {
    return QString("Now click the same point in the %1.").arg(side_name(other(pending_->side)));
  }
  switch (tool_) {
    case Tool::select:
      return select_.hint();
    case Tool::brush:
      return "Paint on either image to add to its mask. The right button erases.";
    case Tool::eraser:
      return "Paint on either image to erase from its mask. The right button adds.";
    case Tool::landmarks:
      return "Click the same point in each image. Drag moves it, right-click deletes it. "
             "1 enlarges both.";
    default:
      return {};
  }
}

void Corrector::paint(QPainter& painter, Side side, const Affine& screen_from_image) const {
  if (tool_ == Tool::none || tool_ == Tool::select)
    select_.paint_alternatives(painter, side, screen_from_image);
  if (tool_ == Tool::none) return;
  if (tool_ == Tool::select) select_.paint(painter, side, screen_from_image);
  const std::vector<Landmark>& landmarks = session_.corrections().landmarks;
  for (size_t i = 0; i < landmarks.size(); ++i) {
    paint_landmark(painter, to_qt(screen_from_image(landmarks[i][side])), i, selected_ == i);
  }
  if (pending_ && pending_->side == side) {
    paint_landmark(painter, to_qt(screen_from_image(pending_->at)), landmarks.size(), true);
  }
}

}  // namespace ads
