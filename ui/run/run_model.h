#pragma once

#include <QSortFilterProxyModel>

#include "ui/run/run.h"

namespace ads {

// The open run as a table, in list order, with those of its columns that have a heading.
class RunModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  explicit RunModel(const Run& run, QObject* parent = nullptr);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

  const RowColumn& column(int section) const { return *columns_.at(section); }
  int section_of(const QString& name) const;  // -1 where this run has no such column.
  bool kept(size_t row) const { return rows_.kept(row); }

 private:
  void choose_columns();

  const ListRows& rows_;
  std::vector<const RowColumn*> columns_;
  QStringList classes_;
};

// Sorts a RunModel, and leaves out the rows that the filter does. Rows without a value come last in
// either order.
class RunOrder : public QSortFilterProxyModel {
 public:
  explicit RunOrder(RunModel& model, QObject* parent = nullptr);

  size_t list_row(int place) const { return mapToSource(index(place, 0)).row(); }
  // -1 for a row that is left out.
  int place_of(size_t row) const {
    return mapFromSource(model_.index(static_cast<int>(row), 0)).row();
  }

 protected:
  bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;
  bool filterAcceptsRow(int row, const QModelIndex&) const override { return model_.kept(row); }

 private:
  const RunModel& model_;
};

}  // namespace ads
