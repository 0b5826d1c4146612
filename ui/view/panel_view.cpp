// What a PanelView shows; panel_gestures.cpp has how it answers the mouse and the keys.
#include "ui/view/panel_view.h"

#include <QPainterPath>

#include "core/figure/readouts.h"
#include "ui/view/panel_image.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

void paint_tag(QPainter& painter, QPointF corner, const QString& text, bool leftwards) {
  QRectF plate(corner, painter.fontMetrics().size(0, text) + QSizeF(12, 4));
  if (leftwards) plate.moveRight(corner.x());
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(0, 0, 0, 160));
  painter.drawRoundedRect(plate, 4, 4);
  painter.setPen(Qt::white);
  painter.drawText(plate, Qt::AlignCenter, text);
}

PanelContent content_of(const Scene& scene, Panel panel, double morph, const Overlays& overlays) {
  return morph > 0 ? morph_content(scene, morph, overlays) : panel_content(scene, panel, overlays);
}

}  // namespace

PanelView::PanelView(const Session& session, ViewState& view, Corrector& corrector, Panel panel)
    : session_(session),
      view_(view),
      corrector_(corrector),
      panel_(panel),
      options_(view.options()) {
  setAccessibleName(panel_title(panel) + " picture");
  setAccessibleDescription("Arrow keys move the pointer; Enter presses and releases the tool.");
  setMouseTracking(true);
  setFocusPolicy(Qt::TabFocus);
  setMinimumSize(40, 40);
  setAcceptDrops(input().has_value());
  connect(&session, &Session::changed, this, &PanelView::follow_scene);
  connect(&view, &ViewState::options_changed, this, &PanelView::follow_options);
  connect(&view, &ViewState::zoom_changed, this, [this] {
    target_picture_ = {};
    update();
  });
  connect(&view, &ViewState::probe_changed, this, qOverload<>(&QWidget::update));
  connect(&view, &ViewState::finding_changed, this, qOverload<>(&QWidget::update));
  connect(&view, &ViewState::pointed_changed, this, qOverload<>(&QWidget::update));
  connect(&corrector, &Corrector::changed, this, qOverload<>(&QWidget::update));
}

void PanelView::follow_scene() {
  if (shown_revision_ == session_.scene_revision()) return update();
  shown_revision_ = session_.scene_revision();
  const Scene& scene = session_.scene();
  const bool same_source =
      std::exchange(shown_source_, scene.source).shares_pixels_with(scene.source);
  const bool same_target =
      std::exchange(shown_target_, scene.target).shares_pixels_with(scene.target);
  const bool on_show = isVisible() && content_ && !picture_.image.isNull();
  if (scene.comparison && same_source && same_target && on_show) {
    if (!behind()) behind_since_ = shown_revision_;
  } else {
    behind_since_.reset();
    content_.reset();
    target_picture_ = {};
  }
  update();
}

void PanelView::follow_options() {
  const double old_morph = morph();
  const ViewOptions before = std::exchange(options_, view_.options());
  if (options_.overlays != before.overlays || options_.brushing() != before.brushing() ||
      morph() != old_morph) {
    discard_pictures();
  }
  update();
}

void PanelView::discard_pictures() {
  behind_since_.reset();
  content_.reset();
  picture_ = {};
  target_picture_ = {};
  update();
}

double PanelView::morph() const {
  return panel_ == Panel::source && session_.scene().comparison ? options_.morph : 0;
}

Side PanelView::side() const {
  return panel_ == Panel::source && morph() < 0.5 ? Side::source : Side::target;
}

Zoom PanelView::zoom() const {
  return blended(view_.zoom(Side::source), view_.zoom(Side::target),
                 panel_ == Panel::source ? morph() : 1);
}

std::optional<Side> PanelView::input() const {
  if (panel_ != Panel::source && panel_ != Panel::target) return std::nullopt;
  return side_of(panel_);
}

// Besides its own, every panel marks the one that is pointed at or looked at.
std::vector<FindingMark> PanelView::findings(std::optional<size_t> pointed) {
  const auto& comparison = session_.scene().comparison;
  if (!comparison || morph() > 0 || editable()) return {};
  return finding_marks(
      *comparison, panel_, widget_from_frame(), rect(), 1.1 * fontMetrics().height(),
      [&](size_t index) {
        return index == pointed || index == view_.finding() ||
               (options_.overlays.findings && marks_finding(panel_, comparison->findings[index]));
      });
}

bool PanelView::shows_photograph() const {
  return (panel_ == Panel::source && morph() == 0) || panel_ == Panel::target;
}

bool PanelView::editable() const {
  return shows_photograph() && corrector_.active();
}

std::optional<double> PanelView::divide() const {
  const bool warped = panel_ == Panel::align || panel_ == Panel::deform || morph() >= 1;
  if (options_.peek && (warped || panel_ == Panel::subtract || panel_ == Panel::before)) return 0;
  if (options_.split && warped) return options_.split_at * width();
  return std::nullopt;
}

Overlays PanelView::overlays() const {
  Overlays overlays = options_.overlays;
  overlays.mask |= options_.brushing() && shows_photograph();
  return overlays;
}

const PanelContent& PanelView::content() {
  if (!content_) content_ = content_of(session_.scene(), panel_, morph(), overlays());
  return *content_;
}

Affine PanelView::widget_from_frame() {
  return content().picture.empty() ? Affine() : cell_from_frame(rect(), content().frame, zoom());
}

std::optional<Point> PanelView::probe_in_frame() {
  const Probe& probe = view_.probe();
  if (panel_ >= Panel::deform) return probe.in_target;
  return probe.in_source ? content().source_from_frame.point_in_target(*probe.in_source)
                         : std::nullopt;
}

bool PanelView::picture_fits() const {
  return picture_.image.size() == size() * devicePixelRatio() && picture_.zoom == zoom();
}

std::function<void()> PanelView::pending_drawing() {
  const bool fits = picture_fits();
  if (behind() || (fits && content_ && look_alike(picture_.content, *content_))) return {};
  return [this, fits, surface = surface_of(*this, size())] {
    if (fits && look_alike(picture_.content, content())) return;
    target_picture_ = {};
    picture_ = {content(), zoom(), panel_image(surface, content(), zoom())};
  };
}

std::function<Reply()> PanelView::catching_up() {
  return [this, scene = session_.scene(), revision = shown_revision_, panel = panel_,
          morph = morph(), overlays = overlays(), surface = surface_of(*this, size()),
          zoom = zoom(), before = picture_fits() ? picture_ : Picture()]() -> Reply {
    Picture drawn{content_of(scene, panel, morph, overlays), zoom, before.image};
    // A correction leaves some panels as they were.
    if (drawn.image.isNull() || !look_alike(before.content, drawn.content))
      drawn.image = panel_image(surface, drawn.content, zoom);
    return [this, revision, drawn] {
      if (!behind_since_ || revision < *behind_since_) return;
      if (revision == shown_revision_) behind_since_.reset();
      if (drawn.image.size() != picture_.image.size()) target_picture_ = {};
      content_ = drawn.content;
      picture_ = drawn;
      update();
      emit caught_up();
    };
  };
}

void PanelView::paint_picture(QPainter& painter) {
  if (picture_fits()) return painter.drawImage(0, 0, picture_.image);
  // It is behind, and the view has moved on, so the old picture is moved likewise.
  painter.fillRect(rect(), theme_of(*this).well);
  if (picture_.content.picture.empty()) return;
  const QRectF cell({}, picture_.image.deviceIndependentSize());
  const Affine new_from_old =
      widget_from_frame() * cell_from_frame(cell, picture_.content.frame, picture_.zoom).inverse();
  painter.drawImage(to_qt(transformed_box(new_from_old, {0, 0, cell.width(), cell.height()})),
                    picture_.image);
}

void PanelView::paintEvent(QPaintEvent*) {
  if (const auto draw = pending_drawing()) draw();
  QPainter painter(this);
  paint_picture(painter);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(scaled_font(font(), 0.9));
  if (content().picture.empty()) {
    painter.setPen(theme_of(*this).muted);
    if (session_.busy() || behind()) painter.drawText(rect(), Qt::AlignCenter, "Working…");
  } else {
    if (const std::optional<double> x = divide()) paint_divide(painter, *x);
    const std::optional<size_t> pointed = view_.pointed();
    for (const FindingMark& mark : findings(pointed)) {
      painter.setOpacity(pointed && mark.index != pointed ? 0.25 : 1);
      paint_finding(painter, mark, rect(), mark.index == pointed ? 1.7 : 1);
    }
    painter.setOpacity(1);
    if (shows_photograph()) {
      corrector_.paint(painter, side(), widget_from_frame());
    }
    const QString detail =
        column_text(session_.scene(), panel_, options_.convention, options_.overlays).detail;
    if (!detail.isEmpty()) {
      paint_tag(painter, QPointF(6, height() - painter.fontMetrics().height() - 10), detail, false);
    }
    paint_pointer(painter);
  }
  paint_frame(painter);
}

void PanelView::paint_frame(QPainter& painter) {
  if (awaits_drop_) {
    painter.fillRect(rect(), QColor(0, 0, 0, 130));
    painter.setFont(scaled_font(font(), 1.2));
    painter.setPen(Qt::white);
    painter.drawText(rect(), int{Qt::AlignCenter} | Qt::TextWordWrap,
                     session_.request().judged
                         ? "Drop to inspect"
                         : "Drop to replace the " + side_name(side_of(panel_)));
  }
  if (!hasFocus() && !awaits_drop_) return;
  painter.setPen(QPen(palette().highlight(), 4));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(rect());
}

void PanelView::paint_divide(QPainter& painter, double x) {
  if (target_picture_.isNull()) {
    target_picture_ =
        panel_image(surface_of(*this, size()), plain_content(session_.scene().target), zoom());
  }
  painter.setClipRect(QRectF(x, 0, width() - x, height()));
  painter.drawImage(0, 0, target_picture_);
  painter.setClipping(false);
  paint_tag(painter, {x + 6, 6}, "target", false);
  if (options_.peek) return;

  paint_tag(painter, {x - 6, 6}, "source", true);
  QPainterPath line(QPointF(x, 0));
  line.lineTo(x, height());
  stroke_with_halo(painter, line, Qt::white, 1.5);
  painter.setPen(QColor(0, 0, 0, 110));
  painter.setBrush(Qt::white);
  painter.drawRoundedRect(QRectF(x - 4, height() / 2.0 - 14, 8, 28), 4, 4);
}

void PanelView::paint_pointer(QPainter& painter) {
  QPainterPath mark;
  if (pointer_ && editable() && options_.brushing()) {
    mark.addEllipse(*pointer_, options_.brush_radius, options_.brush_radius);
  } else if (const std::optional<Point> probe = probe_in_frame()) {
    const QPointF at = to_qt(widget_from_frame()(*probe));
    for (const QPointF arm : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
      mark.moveTo(at + 3 * arm);
      mark.lineTo(at + 9 * arm);
    }
  }
  painter.strokePath(mark, QPen(QColor(0, 0, 0, 170), 3.2, Qt::SolidLine, Qt::RoundCap));
  painter.strokePath(mark, QPen(Qt::white, 1.4));
}

}  // namespace ads
