#include "ui/browser/pair_table_view.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace ads {
namespace {

constexpr QSize kThumbnailCell(44, 30);

class PairDelegate : public QStyledItemDelegate {
 public:
  PairDelegate(const Collection& collection, const PairOrder& order, Thumbnails& thumbnails,
               QObject* parent)
      : QStyledItemDelegate(parent),
        collection_(collection),
        order_(order),
        thumbnails_(thumbnails) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    const PairList& list = collection_.list();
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
  const Collection& collection_;
  const PairOrder& order_;
  Thumbnails& thumbnails_;
};

}  // namespace

PairTableView::PairTableView(Collection& collection, const Session& session, const ViewState& view)
    : collection_(collection),
      session_(session),
      pairs_(new PairModel(collection, view, this)),
      order_(new PairOrder(*pairs_, this)) {
  setAccessibleName("Pairs");
  order_->setDynamicSortFilter(false);
  setModel(order_);
  setItemDelegateForColumn(pairs_->column_of(PairModel::Field::pictures),
                           new PairDelegate(collection, *order_, thumbnails_, this));
  setSelectionBehavior(SelectRows);
  setHorizontalScrollMode(ScrollPerPixel);
  setFrameShape(NoFrame);
  setShowGrid(false);
  setWordWrap(false);
  setAlternatingRowColors(true);
  setTabKeyNavigation(false);
  setTextElideMode(Qt::ElideMiddle);
  setIconSize({8, 8});
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(kThumbnailCell.height() + 4);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setSectionsMovable(true);
  horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  setSortingEnabled(true);

  connect(&thumbnails_, &Thumbnails::arrived, viewport(), qOverload<>(&QWidget::update));
  connect(&collection, &Collection::reset, this,
          [this](bool new_list) { new_list ? lay_out() : follow_session(); });
  connect(&collection, &Collection::progressed, this, &PairTableView::follow_progress);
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
      {number, room_for(QString::number(pairs_->rowCount()) + "0")},
      {pictures, 2 * kThumbnailCell.width() + 9},
      {category, room_for("motorbike(M)") + 10},
      {status, room_for("unreliable")},
      {distance, room_for("Distance ▾")},
      {measure, room_for("−0.000")},
      {score, room_for("PCK ▾")},
      {confidence, room_for("Confidence ▾")},
      {source, 260},
      {target, 260}};
  for (int column = 0; column < pairs_->columnCount(); ++column) {
    setColumnWidth(column, widths.at(pairs_->field_at(column)));
  }
  sortByColumn(pairs_->column_of(distance), Qt::AscendingOrder);
}

void PairTableView::follow_progress() {
  // Rows hold still under the arrow keys, and take their places only while all are computed.
  const bool live = collection_.computing_all();
  if (order_->dynamicSortFilter() == live) return;
  const QScopedValueRollback quietly(following_, true);
  order_->setDynamicSortFilter(live);
  order_->invalidate();
}

void PairTableView::set_filter(const QString& text) {
  const QScopedValueRollback quietly(following_, true);
  order_->set_filter(text);
  follow_session();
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
    collection_.show_row(row);  // The filter hides it.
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
  collection_.look_ahead(neighbours);
  if (!collection_.show_row(list_row(current.row()))) follow_session();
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
