#include "ui/run/browser_dock.h"

#include <QBoxLayout>
#include <QDir>
#include <QLocale>

#include "core/base/duration.h"

namespace ads {
namespace {

QString file_name_of(const QString& path) {
  return QFileInfo(QDir::cleanPath(QDir(path).absolutePath())).fileName();
}

QString tally_text(const ListRows& rows) {
  const auto number = [](qsizetype count) { return QLocale(QLocale::English).toString(count); };
  const ListRows::Tally& tally = rows.tally();
  const auto total = std::ssize(rows.list()->rows);
  QStringList parts{rows.filter().empty()
                        ? QString(total == 1 ? "%1 pair" : "%1 pairs").arg(number(total))
                        : QString("%1 of %2 match").arg(number(tally.kept), number(total))};
  if (tally.kept > 0)
    parts << (tally.computed == tally.kept ? "all" : number(tally.computed)) + " computed";
  if (tally.changed > 0) parts << number(tally.changed) + " changed";
  return parts.join(" · ");
}

QString review_text(const Run& run) {
  if (!run.review().failure().isEmpty()) return "Not being saved";
  const ListRows::Tally& tally = run.rows().tally();
  if (tally.accepted + tally.rejected == 0) return "A accepts, R rejects";
  return QString("✓ %1  ✗ %2").arg(tally.accepted).arg(tally.rejected);
}

}  // namespace

BrowserDock::BrowserDock(Run& run, PairTableView* table)
    : QDockWidget("Pairs"), run_(run), table_(table) {
  setObjectName("pairs");
  setFeatures(DockWidgetMovable | DockWidgetFloatable);
  name_->elide();
  count_->setObjectName("count");
  count_->elide();
  review_->setObjectName("review");
  fault_->setObjectName("filter fault");
  fault_->setWordWrap(true);
  fault_->hide();
  filter_->setAccessibleName("Filter");
  filter_->setPlaceholderText("Filter, such as d>0.05");
  filter_->setToolTip(
      "Words and conditions, all of which a pair must meet:\n"
      "car unreliable\nd>0.05 |turn|<10\nclass=duck review=unmarked");
  filter_->setClearButtonEnabled(true);
  progress_->setAccessibleName("Pairs computed");
  progress_->setTextVisible(false);
  progress_->setFixedHeight(4);
  compute_->setFocusPolicy(Qt::TabFocus);
  lay_out();

  connect(filter_, &QLineEdit::textChanged, &run_, &Run::set_filter);
  connect(filter_, &QLineEdit::returnPressed, table_, [this] {
    run_.set_filter(filter_->text());
    table_->setFocus();
    table_->step(0);
  });
  connect(compute_, &QPushButton::clicked, this,
          [this] { run_.compute_all(!run_.computing_all()); });
  connect(&run_, &Run::progressed, this, &BrowserDock::show_progress);
  connect(&run_, &Run::reset, this, [this](bool new_list) {
    if (!new_list) return;
    const PairList& list = run_.list();
    const QString& sources = list.folders.source;
    name_->setText((sources.isEmpty() ? "" : file_name_of(sources) + " → ") +
                   file_name_of(list.origin));
    name_->setToolTip(plain_tooltip(QDir::cleanPath(QDir(list.origin).absolutePath())));
    const QSignalBlocker already_cleared(filter_);
    filter_->clear();
  });
}

void BrowserDock::lay_out() {
  // As the title bar, it costs no extra height, and the dock is dragged by the list's name.
  auto* bar = new QWidget;
  auto* heading = new QHBoxLayout(bar);
  heading->setContentsMargins(8, 4, 4, 4);
  heading->addWidget(name_, 2);
  heading->addWidget(filter_, 3);
  heading->addWidget(compute_);
  setTitleBarWidget(bar);

  auto* footer = new QHBoxLayout;
  footer->setContentsMargins(8, 3, 8, 3);
  footer->addWidget(count_, 1);
  footer->addWidget(review_);
  fault_->setContentsMargins(8, 0, 8, 4);
  setWidget(new QWidget);
  auto* body = new QVBoxLayout(widget());
  body->setContentsMargins({});
  body->setSpacing(0);
  body->addWidget(fault_);
  body->addWidget(table_, 1);
  body->addWidget(progress_);
  body->addLayout(footer);
}

void BrowserDock::start_filtering() {
  filter_->setFocus();
  filter_->selectAll();
}

void BrowserDock::show_progress() {
  constexpr int kSteps = 1000;
  const ListRows& rows = run_.rows();
  const bool computing = run_.computing_all();
  const std::optional<double> left = run_.seconds_left();
  count_->setText(tally_text(rows) + (left ? " · " + time_left_text(*left) : ""));
  const ListReview& review = run_.review();
  const bool saving = review.failure().isEmpty();
  if (const QString text = review_text(run_); text != review_->text()) {
    review_->setText(text);
    review_->set_colour(saving ? &Theme::muted : &Theme::error);
  }
  review_->setToolTip(plain_tooltip(
      saving ? "Your work is saved as you go, in “" + review.path() + "”." : review.failure()));
  fault_->setText(rows.filter().fault());
  fault_->setVisible(!rows.filter().fault().isEmpty());
  progress_->setRange(0, kSteps);
  progress_->setValue(qRound(kSteps * run_.share_done()));
  progress_->setVisible(computing);
  compute_->setText(computing ? "Cancel" : "Compute all");
  compute_->setToolTip(rows.filter().empty() ? "Computes every pair (Ctrl+R)"
                                             : "Computes the pairs that may match (Ctrl+R)");
  compute_->setEnabled(rows.tally().to_compute > 0 || computing);
}

}  // namespace ads
