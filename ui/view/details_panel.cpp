#include "ui/view/details_panel.h"

#include <QGridLayout>

#include "core/figure/readouts.h"
#include "ui/view/error_strip.h"

namespace ads {
namespace {

QString why_error_grows(const Comparison& comparison) {
  const auto& error = comparison.error_left;
  if (!error ||
      (*error)[Stage::deformed] <= std::min((*error)[Stage::unaligned], (*error)[Stage::aligned]))
    return {};
  return "Align and Deform join like parts, whatever their colour. Where those differ in colour, "
         "the error can grow.";
}

}  // namespace

QString engine_title(const QString& name) {
  static const QMap<QString, QString> kWords{{"dino", "learned features"},
                                             {"classical", "keypoints and flow"},
                                             {"cnngeo", "the paper’s networks"}};
  return kWords.contains(name) ? kWords[name] + " (" + name + ')' : name;
}

DetailsPanel::DetailsPanel(const Session& session, const ViewState& view)
    : session_(session), view_(view) {
  setAccessibleName("Details");
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumWidth(17 * fontMetrics().height());
  auto* body = new QWidget;
  auto* grid = new QGridLayout(body);
  grid->setContentsMargins(6, 8, 12, 4);
  grid->setVerticalSpacing(1);
  const auto add_line = [grid](QWidget* line) { grid->addWidget(line, grid->rowCount(), 0, 1, 2); };
  using enum Measure;
  for (const auto& [title, measures] : {std::pair<const char*, std::vector<Measure>>(
                                            "Pose", {turn, theta, s, sx, sy, shear, t, tx, ty}),
                                        {"Shape", {d, d_view, d_shape, d_full}},
                                        {"Appearance", {a, a_light, a_surface, worst, mse}}}) {
    auto* heading =
        new Label(std::bind_front(measure_colour, measures.front()), 1, QFont::DemiBold);
    heading->setText(title);
    heading->setContentsMargins(0, values_.empty() ? 0 : 6, 0, 0);
    add_line(heading);
    for (const Measure measure : measures) {
      auto* name = new Label(&Theme::muted, 0.92);
      name->setText(measure == theta ? "turn of the x axis θ" : measure_label(measure));
      Label* value = values_[measure] = new Label(&Theme::ink, 0.92);
      value->setObjectName(measure_name(measure) + " in detail");
      value->setTextInteractionFlags(Qt::TextSelectableByMouse);
      for (Label* label : {name, value})
        label->setToolTip(measure_help(measure) + "\nFiles and the filter call it " +
                          measure_name(measure) + '.');
      grid->addWidget(name, grid->rowCount(), 0);
      grid->addWidget(value, grid->rowCount() - 1, 1, Qt::AlignRight);
    }
  }
  grid->setRowMinimumHeight(grid->rowCount(), 8);
  add_line(new ErrorStrip(session, view));
  why_->setObjectName("why");
  for (Label* label : {why_, origin_}) {
    label->setWordWrap(true);
    label->setContentsMargins(0, 4, 0, 2);
    add_line(label);
  }
  grid->setRowStretch(grid->rowCount(), 1);
  setWidget(body);
  connect(&session, &Session::changed, this, &DetailsPanel::refresh);
  connect(&view, &ViewState::options_changed, this, &DetailsPanel::refresh);
}

void DetailsPanel::showEvent(QShowEvent* event) {
  refresh();
  QScrollArea::showEvent(event);
}

void DetailsPanel::refresh() {
  if (!isVisible()) return;
  const Scene& scene = session_.scene();
  const ViewOptions& options = view_.options();
  for (const auto& [measure, label] : values_)
    label->setText(readout_of(scene, measure, options.convention).reading.text());
  const Comparison* comparison = scene.comparison.get();
  why_->setText(comparison && options.plots ? why_error_grows(*comparison) : QString());
  why_->setVisible(!why_->text().isEmpty());
  if (!comparison) return origin_->clear();
  const QString made = QString("Aligned by %1, with confidence %2.")
                           .arg(engine_title(comparison->alignment.engine.name),
                                QString::number(comparison->confidence, 'f', 2));
  origin_->setText((QStringList(made) + comparison->warnings()).join(' '));
}

}  // namespace ads
