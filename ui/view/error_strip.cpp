#include "ui/view/error_strip.h"

#include "core/figure/readouts.h"
#include "ui/widgets/label.h"

namespace ads {

ErrorStrip::ErrorStrip(const Session& session, const ViewState& view) : session_(session) {
  setAccessibleName("Error left");
  setToolTip("The mean squared error on the object, after each step");
  setFont(scaled_font(font(), 0.88));
  setFixedHeight(5 * (fontMetrics().height() + 1));
  connect(&session, &Session::changed, this, [this] {
    QStringList words;
    for (const Bar& bar : bars()) words << bar.name + ' ' + formatted(Measure::a, bar.error);
    setAccessibleDescription(words.join(", "));
    update();
  });
  connect(&view, &ViewState::options_changed, this,
          [this, &view] { setVisible(view.options().plots); });
}

std::vector<ErrorStrip::Bar> ErrorStrip::bars() const {
  const Comparison* comparison = session_.scene().comparison.get();
  if (!comparison || !comparison->error_left) return {};
  const Theme theme = theme_of(*this);
  std::vector<Bar> bars;
  bars.reserve(kStages.size() + 1);
  for (const Stage stage : kStages) {
    bars.push_back(
        {stage_label(stage), (*comparison->error_left)[stage], stage_colour(stage, theme)});
  }
  if (const std::optional<double> surface = comparison->measures.object.a_surface) {
    bars.push_back({"light matched", *surface, theme.appearance});
  }
  return bars;
}

void ErrorStrip::paintEvent(QPaintEvent*) {
  const std::vector<Bar> shown = bars();
  if (shown.empty()) return;
  const Theme theme = theme_of(*this);
  const double left = fontMetrics().horizontalAdvance("light matched  ");
  const double length = width() - left - fontMetrics().horizontalAdvance("  0.0000");
  const double most = std::max(std::ranges::max(shown, {}, &Bar::error).error, 1e-4);
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QRectF line(0, 0, width(), fontMetrics().height() + 1);
  painter.setPen(theme.ink);
  painter.drawText(line, Qt::AlignVCenter, "Error left on the object");
  for (const auto& [name, error, colour] : shown) {
    line.translate(0, line.height());
    const QRectF track(left, line.center().y() - 3, length, 6);
    painter.fillRect(track, theme.well);
    painter.fillRect(track.adjusted(0, 0, length * (error / most - 1), 0), colour);
    painter.setPen(theme.muted);
    painter.drawText(line, Qt::AlignVCenter, name);
    painter.setPen(theme.ink);
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, formatted(Measure::a, error));
  }
}

}  // namespace ads
