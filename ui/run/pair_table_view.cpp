#include "ui/run/pair_table_view.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

#include "ui/widgets/label.h"

namespace ads {
namespace {

constexpr QSize kThumbnailCell(44, 30);

class PairDelegate : public QStyledItemDelegate {
 public:
  PairDelegate(const Run& run, const PairOrder& order, Thumbnails& thumbnails, QObject* parent)
      : QStyledItemDelegate(parent), run_(run), order_(order), thumbnails_(thumbnails) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    const PairList& list = run_.list();
    const PairRow& pair = list.rows[order_.mapToSource(index).row()];
    QRect cell(option.rect.topLeft() + QPoint(3, 2), kThumbnailCell);
    painter->save();
    painter->setClipRect(option.rect);
    painter->setRenderHint(QPainter::SmoothPixmapTransform);
    for (const QString& path : {pair.source, pair.target}) {
      const QImage picture = thumbnails_.of(list.locate(path));
      QRect area({}, picture.size().scaled(cell.size(), Qt::KeepAspectRatio));
      area.moveCenter(cell.center());
      if (!picture.isNull()) painter->drawImage(area, picture.mirrored(pair.flip, false));
      cell.translate(cell.width() + 3, 0);
    }
    painter->restore();
  }

 private:
  const Run& run_;
  const PairOrder& order_;
  Thumbnails& thumbnails_;
};

// Its first word is the one that counts.
class StatusDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    option->textElideMode = Qt::ElideRight;
  }
};

}  // namespace

PairTableView::PairTableView(Run& run, const Session& session, const ViewState& view)
    : run_(run),
      session_(session),
      pairs_(new PairModel(run, view, this)),
      order_(new PairOrder(*pairs_, this)) {
  setAccessibleName("Pairs");
  order_->setDynamicSortFilter(false);
  setModel(order_);
  setItemDelegateForColumn(pairs_->column_of(PairModel::Field::pictures),
                           new PairDelegate(run, *order_, thumbnails_, this));
  setItemDelegateForColumn(pairs_->column_of(PairModel::Field::status), new StatusDelegate(this));
  setSelectionBehavior(SelectRows);
  setHorizontalScrollMode(ScrollPerPixel);
  setFrameShape(NoFrame);
  setShowGrid(false);
  setWordWrap(false);
  setAlternatingRowColors(true);
  setTabKeyNavigation(false);
  setTextElideMode(Qt::ElideMiddle);
  setIconSize({12, 12});
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(kThumbnailCell.height() + 4);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setMinimumSectionSize(16);
  horizontalHeader()->setSectionsMovable(true);
  horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  setSortingEnabled(true);

  connect(&thumbnails_, &Thumbnails::arrived, viewport(), qOverload<>(&QWidget::update));
  connect(&run, &Run::reset, this,
          [this](bool new_list) { new_list ? lay_out() : follow_session(); });
  connect(&run, &Run::progressed, this, &PairTableView::follow_progress);
  connect(&run, &Run::refiltered, this, &PairTableView::reorder);
  connect(&run, &Run::files_changed, &thumbnails_, &Thumbnails::forget);
  connect(&session, &Session::opened, this, &PairTableView::follow_session);
  connect(&session, &Session::stayed, this, &PairTableView::follow_session);
  connect(&session, &Session::reloaded, &thumbnails_, &Thumbnails::forget);
  connect(
      order_, &PairOrder::layoutChanged, this,
      [this] {
        if (!order_->dynamicSortFilter()) scrollTo(order_->index(currentIndex().row(), 0));
      },
      Qt::QueuedConnection);
}

void PairTableView::lay_out() {
  using enum PairModel::Field;
  thumbnails_.clear();
  const auto room_for = [this](const QString& text) {
    return fontMetrics().horizontalAdvance(text) + 12;
  };
  // By sample, not by content: measuring every cell of a long list would take seconds.
  const std::map<PairModel::Field, int> widths{
      {number, room_for(QString::number(std::max(pairs_->rowCount(), 10))) + 2},
      {pictures, 2 * kThumbnailCell.width() + 9},
      {mark, room_for("✓✎") - 4},
      {category, room_for("motorbike(M)") + 14},
      {status, room_for("has a warning") - 2},
      {measure, room_for("0.0000")},
      {finding, 200},
      {notes, 200},
      {source, 260},
      {target, 260}};
  constexpr int kSampledRows = 50;
  constexpr int kWidestOwn = 200;
  for (int column = 0; column < pairs_->columnCount(); ++column) {
    const PairModel::Field field = pairs_->field_at(column);
    int width = widths.contains(field) ? widths.at(field) : 0;
    const Measure shown = pairs_->measure_at(column);
    if (field == measure && std::ranges::count(kUncertainMeasures, shown) > 0)
      width =
          room_for(shown == Measure::d || shown == Measure::s ? "0.000 ±0.000" : "0.0000 ±0.0000");
    if (field > status)
      width = std::max(
          width,
          room_for(pairs_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString() + " ▾"));
    for (int row = 0; (field == own_text || field == own_number) && row < kSampledRows; ++row)
      width = std::max(width, room_for(pairs_->index(row, column).data().toString()));
    setColumnWidth(column, field < finding ? std::min(width, kWidestOwn) : width);
  }
  sortByColumn(pairs_->column_of(distance), Qt::AscendingOrder);
}

void PairTableView::follow_progress() {
  // Rows hold still under the arrow keys, and take their places only while all are computed.
  const bool live = run_.computing_all();
  if (order_->dynamicSortFilter() == live) return;
  const QScopedValueRollback quietly(following_, true);
  order_->setDynamicSortFilter(live);
  if (!live) order_->invalidate();
}

void PairTableView::reorder() {
  const QScopedValueRollback quietly(following_, true);
  // Anew: removing scattered rows one run at a time takes minutes on a long list.
  order_->invalidate();
  // A row that is being read is about to be the session's.
  if (!currentIndex().isValid()) follow_session();
}

void PairTableView::resume() {
  if (const std::optional<size_t> row = run_.place()) return go_to(*row);
  step(0);
}

void PairTableView::mark(Mark mark) {
  const std::vector<size_t> selected = selected_rows();
  if (selected.size() > 1) return run_.mark(selected, mark);
  const int place = currentIndex().row();
  const std::optional<size_t> row = place >= 0 ? list_row(place) : session_.request().row;
  if (!row) return;
  const bool moves_on = mark != Mark::none && place >= 0 && place + 1 < order_->rowCount();
  // First, since the mark may take the row out of a table that is being computed.
  if (moves_on) step(1);
  run_.mark({*row}, mark);
}

void PairTableView::select_rows(const std::vector<size_t>& rows) {
  std::vector<int> places;
  places.reserve(rows.size());
  for (const size_t row : rows) {
    const int place = order_->mapFromSource(pairs_->index(static_cast<int>(row), 0)).row();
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
  if (!std::ranges::binary_search(places, currentIndex().row())) go_to(list_row(places.front()));
  selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
}

void PairTableView::selectionChanged(const QItemSelection& selected,
                                     const QItemSelection& deselected) {
  QTableView::selectionChanged(selected, deselected);
  emit selection_changed();
}

void PairTableView::paintEvent(QPaintEvent* event) {
  QTableView::paintEvent(event);
  if (order_->rowCount() > 0 || !run_.is_open()) return;
  const qsizetype unknown = run_.rows().tally().to_compute;
  QPainter painter(viewport());
  painter.setPen(theme_of(*this).muted);
  painter.drawText(viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                   unknown == 0 ? "No pair matches the filter."
                                : QString("No computed pair matches the filter.\nCompute all tries "
                                          "the other %1.")
                                      .arg(unknown));
}

size_t PairTableView::list_row(int table_row) const {
  return order_->mapToSource(order_->index(table_row, 0)).row();
}

void PairTableView::step(int rows) {
  const int next = currentIndex().isValid() ? currentIndex().row() + rows : 0;
  if (next >= 0 && next < order_->rowCount()) go_to(list_row(next));
}

void PairTableView::go_to(size_t row) {
  const int column = std::max(0, columnAt(viewport()->width() / 2));
  const QModelIndex index = order_->mapFromSource(pairs_->index(static_cast<int>(row), column));
  if (!index.isValid()) {
    run_.show_row(row);  // The filter hides it.
  } else if (index.row() != currentIndex().row()) {
    selectionModel()->setCurrentIndex(
        index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  }
}

void PairTableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTableView::currentChanged(current, previous);
  if (following_ || !current.isValid() || current.row() == previous.row()) return;
  const int onward = previous.isValid() && current.row() < previous.row() ? -1 : 1;
  std::vector<size_t> neighbours;
  for (const int offset : {onward, 2 * onward, -onward}) {
    const int row = current.row() + offset;
    if (row >= 0 && row < order_->rowCount()) neighbours.push_back(list_row(row));
  }
  run_.look_ahead(neighbours);
  if (!run_.show_row(list_row(current.row()))) follow_session();
}

void PairTableView::focusInEvent(QFocusEvent* event) {
  // The base class would make the first row current, which would replace the pair on show.
  if (currentIndex().isValid()) QTableView::focusInEvent(event);
}

void PairTableView::follow_session() {
  const QScopedValueRollback quietly(following_, true);
  const std::optional<size_t> row = session_.request().row;
  if (!row) return selectionModel()->clear();
  if (order_->mapFromSource(pairs_->index(static_cast<int>(*row), 0)).isValid()) go_to(*row);
}

std::vector<size_t> PairTableView::visible_rows() const {
  std::vector<size_t> rows(order_->rowCount());
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = list_row(static_cast<int>(i));
  return rows;
}

std::vector<size_t> PairTableView::selected_rows() const {
  std::set<int> chosen;
  for (const QItemSelectionRange& range : selectionModel()->selection()) {
    for (int row = range.top(); row <= range.bottom(); ++row) chosen.insert(row);
  }
  std::vector<size_t> rows;
  rows.reserve(chosen.size());
  for (const int row : chosen) rows.push_back(list_row(row));
  return rows;
}

}  // namespace ads
