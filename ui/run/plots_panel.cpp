#include "ui/run/plots_panel.h"

#include <span>

#include <QBoxLayout>
#include <QEvent>

#include "core/figure/readouts.h"
#include "ui/plots/plots.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

Measure chosen_measure(const QComboBox& box) {
  return static_cast<Measure>(box.currentData().toInt());
}

void fill_measures(QComboBox& box, std::span<const Measure> measures, Measure otherwise) {
  const QVariant before = box.count() > 0 ? box.currentData() : static_cast<int>(otherwise);
  box.clear();
  for (const Measure measure : measures) {
    box.addItem(measure_label(measure), static_cast<int>(measure));
  }
  box.setCurrentIndex(std::max(0, box.findData(before)));
}

}  // namespace

PlotsPanel::PlotsPanel(const Session& session, const Run& run, const ViewState& view)
    : session_(session), run_(run), view_(view) {
  kind_->setAccessibleName("Plot");
  first_->setAccessibleName("Measure");
  second_->setAccessibleName("Second measure");
  chart_->setAccessibleName("Chart");
  auto* choices = new QHBoxLayout;
  for (QComboBox* box : {kind_, first_, second_}) {
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMinimumWidth(70);
    choices->addWidget(box);
    connect(box, &QComboBox::activated, this, [this] {
      offer_measures();
      redraw();
    });
  }
  choices->addStretch();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 2, 12, 0);
  layout->setSpacing(2);
  layout->addLayout(choices);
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
    if (new_list) offer_kinds();
    redraw();
  });
  offer_kinds();
}

void PlotsPanel::link_to(PairTableView& table) {
  table_ = &table;
  connect(chart_, &Chart::row_clicked, &table, &PairTableView::go_to);
  connect(chart_, &Chart::rows_enclosed, &table, &PairTableView::select_rows);
  connect(&table, &PairTableView::selection_changed, this, &PlotsPanel::redraw_soon);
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
  kind_->clear();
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
  fill_measures(*first_,
                kind() == Kind::truth ? std::span<const Measure>(kTrueMeasures) : kMeasures,
                Measure::d);
  fill_measures(*second_, kMeasures, Measure::a);
  first_->setVisible(kind() == Kind::histogram || kind() == Kind::scatter || kind() == Kind::truth);
  second_->setVisible(kind() == Kind::scatter);
}

Plot PlotsPanel::plot(const Theme& theme) const {
  const RowFilter& filter = run_.rows().filter();
  const PairResults kept = filter.empty() ? PairResults() : run_.rows().kept_results();
  const ListPlots plots{run_.list(), filter.empty() ? run_.results() : kept,
                        view_.options().convention, theme,
                        filter.empty() ? "" : "filtered by “" + filter.text() + "”"};
  switch (kind()) {
    case Kind::histogram:
      return plots.histogram(chosen_measure(*first_));
    case Kind::scatter:
      return plots.scatter(chosen_measure(*first_), chosen_measure(*second_));
    case Kind::pck:
      return plots.pck_curves(plots.list.pck_length);
    case Kind::keypoint_shape:
      return plots.against_keypoints(Measure::d);
    case Kind::reliability:
      return plots.reliability_curve(plots.list.pck_length);
    case Kind::iou:
      return plots.iou_curves();
    case Kind::truth:
      return plots.against_truth(chosen_measure(*first_));
    default:
      return error_left_plot(session_.scene().comparison.get(), theme);
  }
}

void PlotsPanel::redraw() {
  if (!isVisible()) return;
  const Stopwatch watch;
  const Theme theme = theme_of(*this);
  chart_->show_plot(plot(theme), theme, session_.request().row,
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
