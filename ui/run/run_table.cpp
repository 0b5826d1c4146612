#include "ui/run/run_table.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

#include "ui/run/list_columns.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

constexpr QSize kThumbnailCell(44, 30);

class PicturesDelegate : public QStyledItemDelegate {
 public:
  PicturesDelegate(const Run& run, const RunOrder& order, Thumbnails& thumbnails, QObject* parent)
      : QStyledItemDelegate(parent), run_(run), order_(order), thumbnails_(thumbnails) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    QRect cell(option.rect.topLeft() + QPoint(3, 2), kThumbnailCell);
    painter->save();
    painter->setClipRect(option.rect);
    for (const Side side : kSides) {
      if (side == Side::source && run_.list().common_source) continue;
      thumbnails_.paint(*painter, cell, order_.list_row(index.row()), side);
      cell.translate(cell.width() + 3, 0);
    }
    painter->restore();
  }

 private:
  const Run& run_;
  const RunOrder& order_;
  Thumbnails& thumbnails_;
};

// A path is known by its ends, and a status or a sentence by its first words.
class TextDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    option->textElideMode = option->text.contains(' ') ? Qt::ElideRight : Qt::ElideMiddle;
    option->features.setFlag(QStyleOptionViewItem::WrapText, option->text.contains(". "));
  }
};

}  // namespace

RunTable::RunTable(Run& run)
    : run_(run),
      pairs_(new RunModel(run, this)),
      order_(new RunOrder(*pairs_, this)),
      thumbnails_(run, viewport(), 2 * kThumbnailCell.width(), 1000) {
  setAccessibleName("Pairs");
  setModel(order_);
  setItemDelegate(new TextDelegate(this));
  setItemDelegateForColumn(kPicturesColumn, new PicturesDelegate(run, *order_, thumbnails_, this));
  setSelectionBehavior(SelectRows);
  setHorizontalScrollMode(ScrollPerPixel);
  setFrameShape(NoFrame);
  setShowGrid(false);
  setAlternatingRowColors(true);
  setTabKeyNavigation(false);
  setIconSize({12, 12});
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(
      std::max(kThumbnailCell.height(), 2 * fontMetrics().lineSpacing()) + 4);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setMinimumSectionSize(16);
  horizontalHeader()->setSectionsMovable(true);
  horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  setSortingEnabled(true);

  connect(&run, &Run::reset, this, [this](bool new_list) { new_list ? lay_out() : follow_run(); });
  connect(&run, &Run::progressed, this, &RunTable::follow_progress);
  connect(&run, &Run::refiltered, this, &RunTable::reorder);
  connect(&run, &Run::current_changed, this, &RunTable::follow_run);
  connect(
      order_, &RunOrder::layoutChanged, this,
      [this] {
        if (!order_->dynamicSortFilter()) scrollTo(order_->index(currentIndex().row(), 0));
      },
      Qt::QueuedConnection);
}

void RunTable::lay_out() {
  const auto room_for = [this](const QString& text) {
    return fontMetrics().horizontalAdvance(text) + 12;
  };
  // By sample, not by content: measuring every cell of a long list would take seconds.
  for (int section = 0; section < pairs_->columnCount(); ++section) {
    const RowColumn& column = pairs_->column(section);
    setColumnWidth(section, std::max(room_for(column.widest),
                                     section > kMarkColumn ? room_for(column.heading + " ▾") : 0));
  }
  setColumnWidth(kPicturesColumn,
                 (run_.list().common_source ? 1 : 2) * (kThumbnailCell.width() + 3) + 5);
  fit_sentences();
  const int sorted = pairs_->section_of(run_.analysis().sorted_by);
  sortByColumn(sorted, sorted < 0 ? Qt::AscendingOrder : run_.analysis().order);
}

// Where they start in view, they end in view.
void RunTable::fit_sentences() {
  const int section = pairs_->section_of("summary");
  if (section < 0) return;
  const int letter = fontMetrics().horizontalAdvance('x');
  const int room = viewport()->width() - horizontalHeader()->sectionPosition(section);
  setColumnWidth(section, room >= 30 * letter ? std::min(room, 90 * letter) : 60 * letter);
}

void RunTable::resizeEvent(QResizeEvent* event) {
  QTableView::resizeEvent(event);
  fit_sentences();
}

void RunTable::follow_progress() {
  // Rows hold still under the arrow keys, and take their places only while all are computed.
  const bool live = run_.computing_all();
  if (order_->dynamicSortFilter() == live) return;
  const QScopedValueRollback quietly(following_, true);
  order_->setDynamicSortFilter(live);
  if (!live) order_->invalidate();
}

void RunTable::reorder() {
  const QScopedValueRollback quietly(following_, true);
  // Anew: removing scattered rows one run at a time takes minutes on a long list.
  order_->invalidate();
  // A row that is being read is about to be the session's.
  if (!currentIndex().isValid()) follow_run();
}

void RunTable::resume() {
  if (const std::optional<size_t> row = run_.place()) return go_to(*row);
  step(0);
}

void RunTable::mark(Mark mark) {
  const std::vector<size_t> selected = selected_rows();
  if (selected.size() > 1) return run_.mark(selected, mark);
  const int place = currentIndex().row();
  const std::optional<size_t> row = place >= 0 ? order_->list_row(place) : run_.current();
  if (!row) return;
  const bool moves_on = mark != Mark::none && place >= 0 && place + 1 < order_->rowCount();
  // First, since the mark may take the row out of a table that is being computed.
  if (moves_on) step(1);
  run_.mark({*row}, mark);
}

void RunTable::select_rows(const std::vector<size_t>& rows) {
  std::vector<int> places;
  places.reserve(rows.size());
  for (const size_t row : rows) {
    const int place = order_->place_of(row);
    if (place >= 0) places.push_back(place);
  }
  if (places.empty()) {
    return selectionModel()->select(
        currentIndex(), QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  }
  std::ranges::sort(places);
  QItemSelection runs;
  for (size_t first = 0, last = 0; first < places.size(); first = ++last) {
    while (last + 1 < places.size() && places[last + 1] == places[last] + 1) ++last;
    runs.select(order_->index(places[first], 0),
                order_->index(places[last], order_->columnCount() - 1));
  }
  if (!std::ranges::binary_search(places, currentIndex().row()))
    go_to(order_->list_row(places.front()));
  selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
}

void RunTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTableView::selectionChanged(selected, deselected);
  emit selection_changed();
}

void RunTable::paintEvent(QPaintEvent* event) {
  QTableView::paintEvent(event);
  explain_if_empty(*viewport());
}

void RunTable::explain_if_empty(QWidget& view) const {
  if (order_->rowCount() > 0 || pairs_->rowCount() == 0) return;
  const qsizetype unknown = run_.rows().tally().to_compute;
  QPainter painter(&view);
  painter.setPen(theme_of(view).muted);
  painter.drawText(view.rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                   unknown == 0 ? "No pair matches the filter."
                                : QString("No computed pair matches the filter.\nCompute all tries "
                                          "the other %1.")
                                      .arg(unknown));
}

void RunTable::step(int rows) {
  const int next = currentIndex().isValid() ? currentIndex().row() + rows : 0;
  if (next >= 0 && next < order_->rowCount()) go_to(order_->list_row(next));
}

void RunTable::go_to(size_t row) {
  // Any other column would be scrolled to, and the gallery has only the first.
  const int column = isVisible() ? std::max(0, columnAt(viewport()->width() / 2)) : 0;
  const QModelIndex index = order_->index(order_->place_of(row), column);
  if (!index.isValid()) {
    run_.go_to(row);  // The filter hides it.
  } else if (index.row() != currentIndex().row()) {
    selectionModel()->setCurrentIndex(
        index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  }
}

void RunTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTableView::currentChanged(current, previous);
  if (following_ || !current.isValid() || current.row() == previous.row()) return;
  const int onward = previous.isValid() && current.row() < previous.row() ? -1 : 1;
  std::vector<size_t> neighbours;
  for (const int offset : {onward, 2 * onward, -onward}) {
    const int row = current.row() + offset;
    if (row >= 0 && row < order_->rowCount()) neighbours.push_back(order_->list_row(row));
  }
  run_.look_ahead(neighbours);
  if (!run_.go_to(order_->list_row(current.row()))) follow_run();
}

void RunTable::focusInEvent(QFocusEvent* event) {
  // The base class would make the first row current, which would replace the pair on show.
  if (currentIndex().isValid()) QTableView::focusInEvent(event);
}

void RunTable::follow_run() {
  const QScopedValueRollback quietly(following_, true);
  const std::optional<size_t> row = run_.current();
  if (!row) return selectionModel()->clear();
  if (order_->place_of(*row) >= 0) go_to(*row);
}

std::vector<size_t> RunTable::visible_rows() const {
  std::vector<size_t> rows(order_->rowCount());
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = order_->list_row(static_cast<int>(i));
  return rows;
}

std::vector<size_t> RunTable::selected_rows() const {
  std::set<int> chosen;
  for (const QItemSelectionRange& range : selectionModel()->selection()) {
    for (int row = range.top(); row <= range.bottom(); ++row) chosen.insert(row);
  }
  std::vector<size_t> rows;
  rows.reserve(chosen.size());
  for (const int row : chosen) rows.push_back(order_->list_row(row));
  return rows;
}

}  // namespace ads
