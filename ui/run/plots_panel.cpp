#include "ui/run/plots_panel.h"

#include <span>

#include <QEvent>

#include "core/figure/readouts.h"
#include "ui/plots/plots.h"
#include "ui/run/list_columns.h"
#include "ui/widgets/label.h"

namespace ads {

PlotsPanel::PlotsPanel(const Session& session, const Run& run, const ViewState& view)
    : session_(session), run_(run), view_(view) {
  kind_->setAccessibleName("Plot");
  first_->setAccessibleName("Measure");
  second_->setAccessibleName("Second measure");
  chart_->setAccessibleName("Chart");
  auto* measures = new QHBoxLayout;
  choices_->setSpacing(2);
  for (QComboBox* box : {kind_, first_, second_}) {
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMinimumWidth(70);
    (box == kind_ ? choices_ : measures)->addWidget(box);
    connect(box, &QComboBox::activated, this, [this] {
      offer_measures();
      redraw();
    });
  }
  measures->addStretch();
  choices_->addLayout(measures, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 2, 12, 0);
  layout->setSpacing(2);
  layout->addLayout(choices_);
  layout->addWidget(chart_, 1);

  soon_.setSingleShot(true);
  connect(&soon_, &QTimer::timeout, this, &PlotsPanel::redraw);
  connect(&session, &Session::changed, this, [this] {
    if (kind() == Kind::error_left) redraw_soon();
  });
  connect(&session, &Session::opened, this, &PlotsPanel::redraw_soon);
  connect(&view, &ViewState::convention_changed, this, &PlotsPanel::redraw_soon);
  connect(&run, &Run::progressed, this, [this] {
    if (kind() != Kind::error_left) redraw_soon();
  });
  connect(&run, &Run::reset, this, [this](bool new_list) {
    new_list ? offer_kinds() : offer_measures();
    redraw();
  });
  offer_kinds();
}

void PlotsPanel::link_to(RunTable& table) {
  table_ = &table;
  connect(chart_, &Chart::row_clicked, &table, &RunTable::go_to);
  connect(chart_, &Chart::rows_enclosed, &table, &RunTable::select_rows);
  connect(&table, &RunTable::selection_changed, this, &PlotsPanel::redraw_soon);
}

void PlotsPanel::redraw_soon() {
  if (!soon_.isActive()) soon_.start();
}

PlotsPanel::Kind PlotsPanel::kind() const {
  return static_cast<Kind>(kind_->currentData().toInt());
}

void PlotsPanel::offer_kinds() {
  const PairList& list = run_.list();
  const auto offer = [this](bool possible, const char* name, Kind kind) {
    if (possible) kind_->addItem(name, static_cast<int>(kind));
  };
  for (QComboBox* box : {kind_, first_, second_}) box->clear();
  offer(list.has_true_differences, "Against the truth", Kind::truth);
  offer(!list.rows.empty(), "Scatter", Kind::scatter);
  offer(!list.rows.empty(), "Histogram", Kind::histogram);
  offer(list.truth == Truth::keypoints, "PCK curves", Kind::pck);
  offer(list.truth == Truth::keypoints, "Against the keypoints", Kind::keypoint_shape);
  offer(list.truth == Truth::keypoints, "Reliability", Kind::reliability);
  offer(list.truth == Truth::outlines, "Mask IoU", Kind::iou);
  offer(true, "Error left", Kind::error_left);
  kind_->setVisible(kind_->count() > 1);
  offer_measures();
}

void PlotsPanel::offer_measures() {
  const RowColumns& columns = run_.rows().columns();
  const std::array<QString, 2> before{first_->currentText(), second_->currentText()};
  for (int i = 0; QComboBox * box : {first_, second_}) {
    box->clear();
    for (int at = kFirstOfAnalysis; at < std::ssize(columns); ++at) {
      const RowColumn& column = columns[at];
      const bool has_truth =
          column.measure && std::ranges::count(kTrueMeasures, *column.measure) > 0;
      if (!column.number || column.heading.isEmpty() || (kind() == Kind::truth && !has_truth))
        continue;
      box->addItem(column.measure ? measure_label(*column.measure) : column.heading, at);
    }
    const int again = box->findText(before.at(i));
    box->setCurrentIndex(again < 0 ? i : again);
    ++i;
  }
  first_->setVisible(kind() == Kind::histogram || kind() == Kind::scatter || kind() == Kind::truth);
  second_->setVisible(kind() == Kind::scatter);
}

Plot PlotsPanel::plot(const Theme& theme) const {
  const ListRows& rows = run_.rows();
  const RowFilter& filter = rows.filter();
  const auto column_of = [&](const QComboBox* box) -> const RowColumn& {
    return rows.columns().at(box->currentData().toUInt());
  };
  const auto axis_of = [&](const QComboBox* box) {
    return Axis{box->currentText(), [&rows, &number = column_of(box).number](size_t row) {
                  return rows.kept(row) ? number(row) : std::nullopt;
                }};
  };
  QStringList remarks;
  if (!filter.empty()) remarks << "filtered by “" + filter.text() + "”";
  if (rows.tally().outdated > 0) remarks << QString("%1 outdated").arg(rows.tally().outdated);
  const PairResults kept = filter.empty() ? PairResults() : run_.rows().kept_results();
  const ListPlots plots{run_.list(), filter.empty() ? run_.results() : kept,
                        view_.options().convention, theme, remarks.join(" · ")};
  switch (kind()) {
    case Kind::histogram:
      return plots.histogram(axis_of(first_));
    case Kind::scatter:
      return plots.scatter(axis_of(first_), axis_of(second_));
    case Kind::pck:
      return plots.pck_curves(plots.list.pck_length);
    case Kind::keypoint_shape:
      return plots.against_keypoints(Measure::d);
    case Kind::reliability:
      return plots.reliability_curve(plots.list.pck_length);
    case Kind::iou:
      return plots.iou_curves();
    case Kind::truth:
      return plots.against_truth(*column_of(first_).measure);
    default:
      return error_left_plot(session_.scene().comparison.get(), theme);
  }
}

void PlotsPanel::redraw() {
  if (!isVisible()) return;
  int needed = 0;
  for (const QComboBox* box : {kind_, first_, second_})
    needed += box->isHidden() ? 0 : box->sizeHint().width() + 8;
  choices_->setDirection(needed <= width() ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
  const Stopwatch watch;
  const Theme theme = theme_of(*this);
  Plot shown = plot(theme);
  if (!run_.rows().filter().empty() && run_.rows().tally().computed == 0 &&
      kind() != Kind::error_left)
    shown.placeholder = "No computed pair matches the filter.";
  chart_->show_plot(std::move(shown), theme, run_.current(),
                    table_ ? table_->selected_rows() : std::vector<size_t>());
  // However long the list, plotting takes a small share of the window's time.
  constexpr double kRestPerSecondSpent = 8000;
  constexpr int kLeastRest = 100;
  soon_.setInterval(std::max(kLeastRest, qRound(kRestPerSecondSpent * watch.seconds())));
}

bool PlotsPanel::event(QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::PaletteChange || type == QEvent::Show || type == QEvent::Resize)
    soon_.start(0);
  return QWidget::event(event);
}

}  // namespace ads
