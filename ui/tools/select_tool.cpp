#include "ui/tools/select_tool.h"

#include <QPainterPath>

#include "core/figure/panel_painter.h"

namespace ads {
namespace {

// In units of the screen.
constexpr double kSmallestBox = 6;
constexpr double kClickRadius = 7;

QPainterPath outline_path(const Mask& mask, const Affine& screen_from_image) {
  QPainterPath path;
  if (mask.empty()) return path;
  for (const Polyline& outline : closed_outlines(mask)) {
    QPolygonF polygon;
    for (const Point& p : outline) polygon << to_qt(screen_from_image(p));
    path.addPolygon(polygon);
    path.closeSubpath();
  }
  return path;
}

void paint_click(QPainter& painter, QPointF at, bool adds) {
  painter.setPen(QPen(Qt::white, 1.5));
  painter.setBrush(adds ? series_colour(0) : QColor(0xd6, 0x45, 0x45));
  painter.drawEllipse(at, kClickRadius, kClickRadius);
  const double arm = kClickRadius / 2;
  painter.drawLine(at - QPointF(arm, 0), at + QPointF(arm, 0));
  if (adds) painter.drawLine(at - QPointF(0, arm), at + QPointF(0, arm));
}

}  // namespace

void SelectTool::press(const Pointer& pointer, bool secondary) {
  pressed_ = pointer;
  secondary_ = secondary;
  touched_ = pointer.side;
}

void SelectTool::move(const Pointer& pointer) {
  if (!pressed_ || pressed_->side != pointer.side || secondary_) return;
  if (drawn_box_ || cv::norm(pointer.at - pressed_->at) >= kSmallestBox * pointer.pixels_per_unit) {
    drawn_box_ = cv::Rect2d(pressed_->at, pointer.at);
  }
}

void SelectTool::release() {
  const std::optional<Pointer> pressed = pressed_;
  const std::optional<cv::Rect2d> box = drawn_box_;
  forget();
  if (!pressed) return;
  if (!box) return click(*pressed, !secondary_);
  if (std::min(box->width, box->height) >= std::max(kSmallestBox * pressed->pixels_per_unit, 4.0)) {
    set_prompt(pressed->side, {box}, "choosing the object");
  }
}

void SelectTool::forget() {
  pressed_.reset();
  drawn_box_.reset();
}

void SelectTool::click(const Pointer& pointer, bool adds) {
  Prompt prompt = session_.corrections().prompts[pointer.side];
  const bool first = prompt.empty();
  const bool deletes =
      std::erase_if(prompt.clicks, [&](const Click& made) { return pointer.reaches(made.at); }) > 0;
  if (!deletes) prompt.clicks.push_back({pointer.at, adds});
  // Parts can be removed only from something that has been chosen.
  if (!prompt.box && std::ranges::none_of(prompt.clicks, &Click::adds)) {
    const Comparison* shown = session_.scene().comparison.get();
    if (first && shown != nullptr && !shown->alignment.mask(pointer.side).empty()) {
      prompt.box = shown->alignment.mask(pointer.side).box();
    } else {
      prompt = {};
    }
  }
  const char* change = adds ? "adding a part" : "removing a part";
  set_prompt(pointer.side, prompt,
             deletes         ? "deleting a click"
             : first && adds ? "choosing the object"
                             : change);
}

void SelectTool::set_prompt(Side side, const Prompt& prompt, const QString& description) {
  Corrections next = session_.corrections();
  next.prompts[side] = prompt;
  session_.correct(next, description);
}

void SelectTool::clear() {
  set_prompt(touched_, {}, "clearing the choice");
}

void SelectTool::choose_alternative(const Pointer& pointer) {
  if (!session_.has_result()) return;
  const auto is_under = [&](const Mask& alternative) {
    return outline_path(alternative, {}).contains(to_qt(pointer.at));
  };
  if (std::ranges::any_of(session_.scene().comparison->alignment.alternatives[pointer.side],
                          is_under)) {
    set_prompt(pointer.side, {.clicks = {{pointer.at}}}, "choosing the object");
  }
}

QString SelectTool::hint() const {
  if (const std::optional<double> share = session_.selection_readiness()) {
    return QString("Studying the images, %1%. You may click already.").arg(qRound(100 * *share));
  }
  if (session_.images()[touched_].mask) {
    return QString("The %1 has a mask file, which outranks clicks and boxes.")
        .arg(side_name(touched_));
  }
  if (session_.corrections().prompts == Prompts())
    return "Click the object you mean, in either image, or drag a box around it. W shows the whole "
           "photographs.";
  return "Click to add a part, and right-click to remove one. A new box starts again; Del clears "
         "the choice.";
}

void SelectTool::paint(QPainter& painter, Side side, const Affine& screen_from_image) const {
  const Scene& scene = session_.scene();
  const QPainterPath object =
      outline_path(scene.comparison ? scene.comparison->alignment.mask(side) : scene.chosen[side],
                   screen_from_image);
  QColor tint = series_colour(0);
  tint.setAlphaF(0.3F);
  painter.fillPath(object, tint);
  stroke_with_halo(painter, object, Qt::white, 1.2);

  const Prompt& prompt = session_.corrections().prompts[side];
  const bool drawing = drawn_box_ && pressed_->side == side;
  if (const std::optional<cv::Rect2d> box = drawing ? drawn_box_ : prompt.box) {
    QPainterPath frame;
    frame.addRect({to_qt(screen_from_image(box->tl())), to_qt(screen_from_image(box->br()))});
    stroke_with_halo(painter, frame, series_colour(0), 1.6);
  }
  for (const auto& [at, adds] : prompt.clicks)
    paint_click(painter, to_qt(screen_from_image(at)), adds);
}

void SelectTool::paint_alternatives(QPainter& painter, Side side,
                                    const Affine& screen_from_image) const {
  if (!session_.scene().comparison) return;
  for (const Mask& alternative : session_.scene().comparison->alignment.alternatives[side]) {
    const QPainterPath path = outline_path(alternative, screen_from_image);
    painter.strokePath(path, QPen(QColor(0, 0, 0, 110), 2.4));
    painter.strokePath(path, QPen(Qt::white, 1.3, Qt::DashLine));
  }
}

}  // namespace ads
