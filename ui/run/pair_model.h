#pragma once

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

#include "ui/run/run.h"
#include "ui/state/view_state.h"

namespace ads {

// The open list as a table: a row for each pair, in list order.
class PairModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  enum class Field {
    number,
    pictures,
    mark,
    category,
    status,
    distance,
    measure,
    score,
    table_score,
    confidence,
    own_text,
    own_number,
    finding,
    summary,
    same_object,
    notes,
    source,
    target
  };

  PairModel(const Run& run, const ViewState& view, QObject* parent = nullptr);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

  // -1 where this list has no such column.
  int column_of(Field field, Measure measure = {}) const;
  Field field_at(int column) const { return columns_.at(column).field; }
  Measure measure_at(int column) const { return columns_.at(column).measure; }

  // Rows without a value come last in either order.
  bool sorts_before(int column, size_t row, size_t other, Qt::SortOrder order) const;
  bool kept(size_t row) const { return rows_.kept(row); }

 private:
  struct ColumnSpec {
    Field field;
    QString heading;
    QString help = {};
    Measure measure = {};
    int cell = 0;                                     // Of a row's own, or of its table's scores.
    std::vector<std::optional<double>> numbers = {};  // Those of an own_number.
  };

  void choose_columns();
  void add_own_columns();
  std::optional<double> number_at(size_t row, const ColumnSpec& column) const;
  QString text_at(size_t row, const ColumnSpec& column) const;
  QString tooltip_at(size_t row, const ColumnSpec& column) const;
  QVariant colour_at(size_t row, const ColumnSpec& column) const;

  const Run& run_;
  const ListRows& rows_;
  const ViewState& view_;
  std::vector<ColumnSpec> columns_;
  QStringList classes_;
};

// Sorts a PairModel, and leaves out the rows that the list's filter does.
class PairOrder : public QSortFilterProxyModel {
 public:
  explicit PairOrder(PairModel& model, QObject* parent = nullptr);

 protected:
  bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;
  bool filterAcceptsRow(int row, const QModelIndex& parent) const override;

 private:
  const PairModel& model_;
};

}  // namespace ads
