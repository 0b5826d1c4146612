#include "ui/run/run_dock.h"

#include <QDir>
#include <QHeaderView>
#include <QLocale>

#include "core/figure/readouts.h"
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
  } else if (!rows.filter().empty() && tally.to_compute > tally.kept - tally.computed) {
    parts << number(tally.to_compute) + " still to compute";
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

QStringList layout_names() {
  return {"strip", "table", "gallery"};
}

RunDock::Layout usual_layout(const Run& run) {
  const PairList::Kind kind = run.list().kind;
  if (kind == PairList::Kind::specimens) return RunDock::Layout::gallery;
  const bool of_numbers = kind == PairList::Kind::parts || !run.rows().table().results.empty();
  return of_numbers ? RunDock::Layout::table : RunDock::Layout::strip;
}

QString sort_name(const RowColumn& column) {
  return column.name.isEmpty() ? column.heading : column.name;
}

}  // namespace

QString list_title(const PairList& list) {
  const QString name = file_name_of(list.origin);
  if (list.kind == PairList::Kind::parts) return "Inspection against " + name;
  if (list.kind == PairList::Kind::search) return "Search of " + name;
  return list.folders.source.isEmpty() ? name : file_name_of(list.folders.source) + " → " + name;
}

RunDock::RunDock(Run& run) : QDockWidget("Pairs"), run_(run) {
  setObjectName("pairs");
  setFeatures({});
  setTitleBarWidget(new QWidget);
  count_->elide(Qt::ElideRight);
  count_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  count_->setMinimumWidth(1);
  review_->elide(Qt::ElideNone);
  review_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  for (const auto& [label, name] : {std::pair(count_, "count"),
                                    {review_, "review"},
                                    {fault_, "fault"},
                                    {about_, "about"},
                                    {cautions_, "cautions"},
                                    {details_, "details"}})
    label->setObjectName(name);
  for (Label* label : {about_, fault_, cautions_, details_}) label->setWordWrap(true);
  details_->setAlignment(Qt::AlignTop);
  sort_by_->setAccessibleName("Sort by");
  sort_by_->setMaxVisibleItems(20);
  sort_by_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  sort_by_->setMinimumContentsLength(9);
  sort_by_->view()->setMinimumWidth(14 * fontMetrics().height());
  reverse_->setText("Reverse");
  filter_->setAccessibleName("Filter");
  filter_->setPlaceholderText("Filter, such as d>0.05");
  filter_->setToolTip(
      "Words and conditions, joined by and, or and not:\n"
      "car unreliable\npck<90 and d>0.09\nnot (class=duck or |turn|<10)");
  filter_->setClearButtonEnabled(true);
  progress_->setAccessibleName("Pairs computed");
  progress_->setTextVisible(false);
  progress_->setFixedHeight(4);
  for (QWidget* control : std::array<QWidget*, 3>{compute_, sort_by_, reverse_})
    control->setFocusPolicy(Qt::TabFocus);
  lay_out();

  connect(filter_, &QLineEdit::textChanged, &run_, &Run::set_filter);
  connect(filter_, &QLineEdit::textChanged, this, &RunDock::keep_view);
  connect(filter_, &QLineEdit::returnPressed, table_, [this] {
    run_.set_filter(filter_->text());
    focus_rows();
    table_->step(0);
  });
  connect(compute_, &QPushButton::clicked, this,
          [this] { run_.compute_all(!run_.computing_all()); });
  connect(&run_, &Run::progressed, this, &RunDock::show_progress);
  connect(&run_, &Run::about_to_reset, this, [this] { follows_user_ = false; });
  connect(&run_, &Run::reset, this, &RunDock::follow_run);
  connect(&run_, &Run::current_changed, this, &RunDock::show_details);
  connect(&layouts_, &QButtonGroup::idClicked, this,
          [this](int id) { show_as(static_cast<Layout>(id)); });
  for (const QAbstractItemView* view : std::array<QAbstractItemView*, 2>{table_, gallery_}) {
    connect(view, &QAbstractItemView::activated, this, [this](const QModelIndex& index) {
      run_.show_row(table_->order().list_row(index.row()));
    });
  }
  connect_sorting();
  show_as(layout_);
}

void RunDock::connect_sorting() {
  QHeaderView* header = table_->horizontalHeader();
  connect(header, &QHeaderView::sortIndicatorChanged, sort_by_, &QComboBox::setCurrentIndex);
  connect(header, &QHeaderView::sortIndicatorChanged, this, &RunDock::keep_view);
  connect(sort_by_, &QComboBox::activated, this, [this](int section) {
    const bool largest_first = section != kNumberColumn && table_->rows().column(section).number;
    table_->sortByColumn(section, largest_first ? Qt::DescendingOrder : Qt::AscendingOrder);
  });
  connect(reverse_, &QToolButton::clicked, this, [this, header] {
    table_->sortByColumn(std::max(0, header->sortIndicatorSection()),
                         static_cast<Qt::SortOrder>(1 - header->sortIndicatorOrder()));
  });
}

void RunDock::follow_run(bool new_list) {
  const RunAnalysis& analysis = run_.analysis();
  about_->setText(analysis.about);
  about_->setVisible(!analysis.about.isEmpty());
  const QStringList& cautions = analysis.cautions;
  const QString more = QString(" Point here for %1 more.").arg(cautions.size() - 1);
  cautions_->setText(cautions.isEmpty() ? "" : cautions.back() + (cautions.size() > 1 ? more : ""));
  cautions_->setToolTip(plain_tooltip(cautions.join('\n')));
  cautions_->setVisible(!cautions.isEmpty());
  if (new_list) restore_view();
  follows_user_ = true;
}

void RunDock::restore_view() {
  const ListView view = run_.view().value_or(ListView());
  const RunModel& rows = table_->rows();
  sort_by_->clear();
  int sorted = -1;
  for (int section = 0; section < rows.columnCount(); ++section) {
    const RowColumn& column = rows.column(section);
    sort_by_->addItem(column.measure             ? measure_label(*column.measure)
                      : section == kNumberColumn ? "Row"
                      : section == kMarkColumn   ? "Review"
                                                 : column.heading);
    if (sorted < 0 && sort_name(column) == view.sorted_by) sorted = section;
  }
  if (sorted >= 0)
    table_->sortByColumn(sorted, view.descending ? Qt::DescendingOrder : Qt::AscendingOrder);
  sort_by_->setCurrentIndex(std::max(0, table_->order().sortColumn()));
  const qsizetype layout = layout_names().indexOf(view.layout);
  show_as(layout < 0 ? usual_layout(run_) : static_cast<Layout>(layout));
  const QSignalBlocker told_below(filter_);
  filter_->setText(view.filter);
  if (!view.filter.isEmpty()) run_.set_filter(view.filter);
}

void RunDock::keep_view() {
  if (!follows_user_) return;
  const QHeaderView* header = table_->horizontalHeader();
  const int sorted = header->sortIndicatorSection();
  const bool is_sorted = sorted >= 0 && sorted < table_->rows().columnCount();
  run_.keep_view({layout_names().at(static_cast<int>(layout_)), filter_->text(),
                  is_sorted ? sort_name(table_->rows().column(sorted)) : QString(),
                  header->sortIndicatorOrder() == Qt::DescendingOrder});
}

void RunDock::show_as(Layout layout) {
  const bool had_focus = table_->hasFocus() || gallery_->hasFocus();
  layout_ = layout;
  layouts_.button(static_cast<int>(layout))->setChecked(true);
  gallery_->set_in_one_line(layout == Layout::strip);
  table_->setVisible(layout == Layout::table);
  for (QWidget* part : std::array<QWidget*, 2>{gallery_, sorting_})
    part->setVisible(layout != Layout::table);
  table_->selectionModel()->setCurrentIndex(table_->currentIndex().siblingAtColumn(0),
                                            QItemSelectionModel::NoUpdate);
  show_details();
  keep_view();
  emit layout_changed();
  if (had_focus) focus_rows();
  QTimer::singleShot(0, this, [this] {
    layout_ == Layout::table
        ? table_->scrollTo(table_->currentIndex())
        : gallery_->scrollTo(gallery_->currentIndex(), QListView::EnsureVisible);
  });
}

void RunDock::stand_upright(bool upright) {
  bar_->setDirection(upright ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
  bar_->setSpacing(upright ? 4 : 12);
  bar_->setStretch(0, upright ? 0 : 3);
  bar_->setStretch(1, upright ? 0 : 5);
}

void RunDock::focus_rows() {
  layout_ == Layout::table ? table_->setFocus() : gallery_->setFocus();
}

// The tiles of specimens have no room for words.
void RunDock::show_details() {
  const std::optional<size_t> row = run_.current();
  const bool wanted = layout_ == Layout::gallery && run_.list().kind == PairList::Kind::specimens;
  details_->setVisible(wanted);
  details_->setText(wanted && row ? run_.list().rows[*row].target + '\n' + row_sentence(run_, *row)
                                  : QString());
}

void RunDock::lay_out() {
  auto* counts = new QHBoxLayout;
  counts->addWidget(count_);
  counts->addWidget(fault_, 3);
  counts->addWidget(review_, 1);
  auto* caption = new Label(&Theme::muted);
  caption->setText("Sort by");
  auto* order = new QHBoxLayout(sorting_);
  order->setContentsMargins({});
  order->setSpacing(4);
  order->addWidget(caption);
  order->addWidget(sort_by_, 1);
  order->addWidget(reverse_);
  auto* buttons = new QHBoxLayout;
  buttons->setSpacing(1);
  for (const auto& [text, help] :
       {std::pair("Strip", "The rows in one line under the columns (Ctrl+Shift+G)"),
        {"Table", "The rows with all their numbers, and their plots (Ctrl+L)"},
        {"Gallery", "The rows as pictures beside the columns (Ctrl+G)"}}) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(help);
    button->setCheckable(true);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    layouts_.addButton(button, static_cast<int>(layouts_.buttons().size()));
    buttons->addWidget(button);
  }
  buttons->addSpacing(8);
  buttons->addStretch();
  buttons->addWidget(compute_);
  bar_->setContentsMargins(12, 0, 12, 3);
  bar_->addWidget(filter_);
  bar_->addLayout(counts);
  bar_->addWidget(sorting_);
  bar_->addLayout(buttons);
  stand_upright(false);

  for (Label* label : {about_, cautions_, details_}) label->setContentsMargins(12, 0, 8, 4);
  details_->setFixedHeight(3 * details_->fontMetrics().lineSpacing() + 4);
  QSizePolicy keeps_room = progress_->sizePolicy();
  keeps_room.setRetainSizeWhenHidden(true);
  progress_->setSizePolicy(keeps_room);
  setWidget(new QWidget);
  QSizePolicy takes_room(QSizePolicy::Expanding, QSizePolicy::Expanding);
  takes_room.setHorizontalStretch(3);
  widget()->setSizePolicy(takes_room);
  auto* body = new QVBoxLayout(widget());
  body->setContentsMargins({});
  body->setSpacing(0);
  body->addWidget(progress_);
  body->addLayout(bar_);
  body->addWidget(about_);
  body->addWidget(cautions_);
  body->addWidget(table_, 1);
  body->addWidget(gallery_, 1);
  body->addWidget(details_);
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
  count_->setVisible(fault_->text().isEmpty());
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
