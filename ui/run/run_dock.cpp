#include "ui/run/run_dock.h"

#include <QBoxLayout>
#include <QDir>
#include <QHeaderView>
#include <QLocale>

#include "ui/run/list_columns.h"

namespace ads {
namespace {

QString file_name_of(const QString& path) {
  return QFileInfo(QDir::cleanPath(QDir(path).absolutePath())).fileName();
}

QString count_text(const Run& run) {
  const ListRows& rows = run.rows();
  if (run.has_plan() && run.computing_all()) return run.progress().text();
  if (run.has_plan() && rows.list()->rows.empty()) return "Stopped. What was done is kept.";
  const auto number = [](qsizetype count) { return QLocale(QLocale::English).toString(count); };
  const ListRows::Tally& tally = rows.tally();
  const auto total = std::ssize(rows.list()->rows);
  const QString left = run.progress().time_left();
  QStringList parts{QString(total == 1 ? "%1 pair" : "%1 pairs").arg(number(total))};
  if (!rows.filter().empty())
    parts = {QString("%1 of %2 match").arg(number(tally.kept), number(total))};
  if (rows.filter().empty() && run.analysis().tally) {
    parts = {run.analysis().tally()};
  } else if (tally.kept > 0) {
    parts << (tally.computed == tally.kept ? "all" : number(tally.computed)) + " computed";
  }
  if (tally.outdated > 0) parts << number(tally.outdated) + " outdated";
  if (tally.changed > 0) parts << number(tally.changed) + " changed";
  if (!left.isEmpty()) parts << left;
  return parts.join(" · ");
}

QString review_text(const Run& run) {
  if (!run.review().failure().isEmpty()) return "Not being saved";
  const ListRows::Tally& tally = run.rows().tally();
  if (run.list().rows.empty()) return {};
  if (tally.accepted + tally.rejected == 0) return "A accepts, R rejects";
  return QString("✓ %1  ✗ %2").arg(tally.accepted).arg(tally.rejected);
}

}  // namespace

RunDock::RunDock(Run& run) : QDockWidget("Pairs"), run_(run) {
  setObjectName("pairs");
  setFeatures(DockWidgetMovable | DockWidgetFloatable);
  name_->elide();
  count_->elide(Qt::ElideRight);
  about_->elide();
  for (const auto& [label, name] : {std::pair(count_, "count"),
                                    {review_, "review"},
                                    {fault_, "fault"},
                                    {about_, "about"},
                                    {cautions_, "cautions"},
                                    {details_, "details"}})
    label->setObjectName(name);
  for (Label* label : {fault_, cautions_, details_}) label->setWordWrap(true);
  details_->setAlignment(Qt::AlignTop);
  sort_by_->setAccessibleName("Sort by");
  sort_by_->setMaxVisibleItems(20);
  sort_by_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  reverse_->setText("Reverse");
  as_gallery_->setText("Gallery");
  as_gallery_->setToolTip("Shows the rows as pictures (Ctrl+G)");
  as_gallery_->setCheckable(true);
  filter_->setAccessibleName("Filter");
  filter_->setPlaceholderText("Filter, such as d>0.05");
  filter_->setToolTip(
      "Words and conditions, all of which a pair must meet:\n"
      "car unreliable\nd>0.05 |turn|<10\nclass=duck review=unmarked");
  filter_->setClearButtonEnabled(true);
  progress_->setAccessibleName("Pairs computed");
  progress_->setTextVisible(false);
  progress_->setFixedHeight(4);
  for (QWidget* control : std::array<QWidget*, 4>{compute_, as_gallery_, sort_by_, reverse_})
    control->setFocusPolicy(Qt::TabFocus);
  lay_out();

  connect(filter_, &QLineEdit::textChanged, &run_, &Run::set_filter);
  connect(filter_, &QLineEdit::returnPressed, table_, [this] {
    run_.set_filter(filter_->text());
    focus_rows();
    table_->step(0);
  });
  connect(compute_, &QPushButton::clicked, this,
          [this] { run_.compute_all(!run_.computing_all()); });
  connect(&run_, &Run::progressed, this, &RunDock::show_progress);
  connect(&run_, &Run::reset, this, &RunDock::follow_run);
  connect(&run_, &Run::current_changed, this, &RunDock::show_details);
  connect(as_gallery_, &QToolButton::toggled, this, &RunDock::follow_view);
  for (const QAbstractItemView* view : std::array<QAbstractItemView*, 2>{table_, gallery_}) {
    connect(view, &QAbstractItemView::activated, this, [this](const QModelIndex& index) {
      run_.show_row(table_->order().list_row(index.row()));
    });
  }
  QHeaderView* header = table_->horizontalHeader();
  connect(header, &QHeaderView::sortIndicatorChanged, sort_by_, &QComboBox::setCurrentIndex);
  connect(sort_by_, &QComboBox::activated, this, [this](int section) {
    const bool largest_first = section != kNumberColumn && table_->rows().column(section).number;
    table_->sortByColumn(section, largest_first ? Qt::DescendingOrder : Qt::AscendingOrder);
  });
  connect(reverse_, &QToolButton::clicked, this, [this, header] {
    table_->sortByColumn(std::max(0, header->sortIndicatorSection()),
                         static_cast<Qt::SortOrder>(1 - header->sortIndicatorOrder()));
  });
  follow_view();
}

void RunDock::follow_run(bool new_list) {
  const PairList& list = run_.list();
  const RunAnalysis& analysis = run_.analysis();
  about_->setText(analysis.about);
  about_->setVisible(!analysis.about.isEmpty());
  const QStringList& cautions = analysis.cautions;
  const QString more = QString(" Point here for %1 more.").arg(cautions.size() - 1);
  cautions_->setText(cautions.isEmpty() ? "" : cautions.back() + (cautions.size() > 1 ? more : ""));
  cautions_->setToolTip(plain_tooltip(cautions.join('\n')));
  cautions_->setVisible(!cautions.isEmpty());
  if (!new_list) return;

  const QString& sources = list.folders.source;
  name_->setText((sources.isEmpty() ? "" : file_name_of(sources) + " → ") +
                 file_name_of(list.origin));
  name_->setToolTip(plain_tooltip(QDir::cleanPath(QDir(list.origin).absolutePath())));
  sort_by_->clear();
  for (int section = 0; section < table_->rows().columnCount(); ++section)
    sort_by_->addItem(table_->rows().column(section).heading);
  sort_by_->setCurrentIndex(std::max(0, table_->order().sortColumn()));
  show_gallery(list.kind == PairList::Kind::specimens);
  const QSignalBlocker already_cleared(filter_);
  filter_->clear();
}

void RunDock::follow_view() {
  const bool had_focus = table_->hasFocus() || gallery_->hasFocus();
  table_->setVisible(!shows_gallery());
  for (QWidget* part : std::array<QWidget*, 3>{gallery_, sorting_, details_})
    part->setVisible(shows_gallery());
  table_->selectionModel()->setCurrentIndex(table_->currentIndex().siblingAtColumn(0),
                                            QItemSelectionModel::NoUpdate);
  if (had_focus) focus_rows();
  show_details();
}

void RunDock::focus_rows() {
  shows_gallery() ? gallery_->setFocus() : table_->setFocus();
}

void RunDock::show_details() {
  const std::optional<size_t> row = run_.current();
  if (!shows_gallery() || !row) return details_->clear();
  const PairResult* result = run_.rows().result(*row);
  const auto& details = run_.analysis().details;
  const QString plain = result ? (result->summary + ' ' + result->message).trimmed() : QString();
  details_->setText(run_.list().rows[*row].target + '\n' + (details ? details(*row) : plain));
}

void RunDock::lay_out() {
  // As the title bar, it costs no extra height, and the dock is dragged by the list's name.
  auto* bar = new QWidget;
  auto* heading = new QHBoxLayout(bar);
  heading->setContentsMargins(8, 4, 4, 4);
  heading->addWidget(name_, 2);
  heading->addWidget(filter_, 3);
  heading->addWidget(as_gallery_);
  heading->addWidget(compute_);
  setTitleBarWidget(bar);

  auto* footer = new QHBoxLayout;
  footer->setContentsMargins(8, 3, 8, 3);
  footer->addWidget(count_, 1);
  footer->addWidget(review_);
  auto* caption = new Label(&Theme::muted);
  caption->setText("Sort by");
  auto* order = new QHBoxLayout(sorting_);
  order->setContentsMargins(8, 0, 8, 4);
  for (QWidget* part : std::array<QWidget*, 3>{caption, sort_by_, reverse_}) order->addWidget(part);
  order->addStretch();
  for (Label* label : {about_, cautions_, fault_, details_}) label->setContentsMargins(8, 0, 8, 4);
  details_->setFixedHeight(3 * details_->fontMetrics().lineSpacing() + 4);
  setWidget(new QWidget);
  auto* body = new QVBoxLayout(widget());
  body->setContentsMargins({});
  body->setSpacing(0);
  for (QWidget* part : std::array<QWidget*, 4>{about_, cautions_, fault_, sorting_})
    body->addWidget(part);
  body->addWidget(table_, 1);
  body->addWidget(gallery_, 1);
  body->addWidget(details_);
  body->addWidget(progress_);
  body->addLayout(footer);
}

void RunDock::start_filtering() {
  filter_->setFocus();
  filter_->selectAll();
}

void RunDock::show_progress() {
  constexpr int kSteps = 1000;
  const ListRows& rows = run_.rows();
  const bool computing = run_.computing_all();
  count_->setText(count_text(run_));
  show_details();
  const ListReview& review = run_.review();
  const bool saving = review.failure().isEmpty();
  if (const QString text = review_text(run_); text != review_->text()) {
    review_->setText(text);
    review_->set_colour(saving ? &Theme::muted : &Theme::error);
  }
  review_->setToolTip(plain_tooltip(
      saving ? "Your work is saved as you go, in “" + review.path() + "”." : review.failure()));
  fault_->setText(run_.failure().isEmpty() ? rows.filter().fault() : run_.failure());
  fault_->setVisible(!fault_->text().isEmpty());
  progress_->setRange(0, kSteps);
  progress_->setValue(qRound(kSteps * run_.progress().share()));
  progress_->setVisible(computing);
  const char* go_on = run_.failure().isEmpty() ? "Go on" : "Try again";
  compute_->setText(computing ? "Cancel" : run_.has_plan() ? go_on : "Compute all");
  compute_->setToolTip(rows.filter().empty() ? "Computes every pair (Ctrl+R)"
                                             : "Computes the pairs that may match (Ctrl+R)");
  compute_->setEnabled(rows.tally().to_compute > 0 || computing || run_.has_plan());
}

}  // namespace ads
