#pragma once

#include <QTableView>

#include "ui/browser/pair_model.h"
#include "ui/browser/thumbnails.h"

namespace ads {

// The list's table. Its current row is the pair on show, and the rows around it are computed ahead.
class PairTableView : public QTableView {
  Q_OBJECT

 public:
  PairTableView(Collection& collection, const Session& session, const ViewState& view);

  void set_filter(const QString& text);
  // Up or down the table, as it is sorted and filtered.
  void step(int rows);
  void go_to(size_t row);

  // Rows of the list, in the table's order.
  std::vector<size_t> visible_rows() const;
  std::vector<size_t> selected_rows() const;

 protected:
  void focusInEvent(QFocusEvent* event) override;
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

 private:
  void lay_out();
  void follow_session();
  void follow_progress();
  size_t list_row(int table_row) const;

  Collection& collection_;
  const Session& session_;
  PairModel* pairs_;
  PairOrder* order_;
  Thumbnails thumbnails_;
  bool following_ = false;  // The table is being moved to a row, not by the user.
};

}  // namespace ads
