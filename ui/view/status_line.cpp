#include "ui/view/status_line.h"

#include "core/measure/summary.h"
#include "ui/view/details_panel.h"

namespace ads {
namespace {

// Holds a widget outside any layout, so that new text in it does not lay the window out again.
class Holder : public QWidget {
 public:
  explicit Holder(QWidget* held) : held_(held) { held->setParent(this); }

 protected:
  void resizeEvent(QResizeEvent*) override { held_->resize(size()); }

 private:
  QWidget* held_;
};

std::optional<cv::Vec3b> pixel_at(const Image& image, const std::optional<Point>& point) {
  if (!point || !cv::Rect({}, image.size()).contains(cv::Point(*point))) return std::nullopt;
  return image.rgb(cv::Point(*point));
}

QString probe_text(const Probe& probe, const LoadedPair& pair) {
  const BySide<std::optional<Point>> points{probe.in_source, probe.in_target};
  BySide<std::optional<cv::Vec3b>> colours;
  QStringList parts;
  for (const Side side : kSides) {
    colours[side] = pixel_at(pair[side].image, points[side]);
    if (!colours[side]) continue;
    const cv::Point pixel(*points[side]);
    QString part = QString("%1 (%2, %3) ").arg(side_name(side)).arg(pixel.x).arg(pixel.y);
    for (const uchar value : colours[side]->val)
      part += QString(" %1").arg(value / 255.0, 0, 'f', 2);
    parts << part;
  }
  if (colours.source && colours.target) {
    const float error =
        squared_error(cv::Mat3b(1, 1, *colours.source), cv::Mat3b(1, 1, *colours.target))(0, 0);
    parts << "error " + formatted(Measure::a, error);
  }
  return parts.join("   ·   ");
}

QString origin_text(const Session& session, Convention convention) {
  if (session.busy()) return engine_title(session.engine()) + " · working…";
  const Comparison* comparison = session.scene().comparison.get();
  if (!comparison) return {};
  const QString& engine = comparison->alignment.engine.name;
  return QString("%1 · %2 convention · %3 s")
      .arg(engine_title(engine) + provenance(*comparison).mid(engine.size()),
           convention_name(convention),
           QString::number(comparison->alignment.seconds + comparison->seconds, 'f', 2));
}

}  // namespace

StatusLine::StatusLine(const Session& session, const ViewState& view, const Notices& notices)
    : session_(session), view_(view) {
  constexpr int kMessageMilliseconds = 5000;
  probe_->setObjectName("probe");
  probe_->elide();
  origin_->setObjectName("origin");
  origin_->setToolTip(
      "What made the result: the engine that aligned the images, where the object’s mask came "
      "from,\nand whether measures are relative to the object or, as in the paper, to the image.\n"
      "The Method menu changes these.");
  setSizeGripEnabled(false);
  setContentsMargins(10, 0, 10, 0);
  addWidget(new Holder(probe_), 1);
  addPermanentWidget(origin_);
  connect(&session, &Session::changed, this, &StatusLine::refresh);
  connect(&view, &ViewState::convention_changed, this, &StatusLine::refresh);
  connect(&view, &ViewState::probe_changed, this, &StatusLine::refresh);
  connect(&notices, &Notices::done, this,
          [this](const QString& brief) { showMessage(brief, kMessageMilliseconds); });
}

void StatusLine::refresh() {
  probe_->setText(probe_text(view_.probe(), session_.images()));
  origin_->setText(origin_text(session_, view_.options().convention));
}

}  // namespace ads
