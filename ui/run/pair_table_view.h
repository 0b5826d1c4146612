#pragma once

#include <QTableView>

#include "ui/run/pair_model.h"
#include "ui/run/thumbnails.h"

namespace ads {

// The list's table. Its current row is the pair on show, and the rows around it are computed ahead.
class PairTableView : public QTableView {
  Q_OBJECT

 public:
  PairTableView(Run& run, const Session& session, const ViewState& view);

  // Goes to the row that was on show when the list was last open, or else to the first.
  void resume();
  // Up or down the table, as it is sorted and filtered.
  void step(int rows);
  void go_to(size_t row);
  void select_rows(const std::vector<size_t>& rows);
  // Marks the selected rows if there are several. Else it marks the current row, and a mark that is
  // not `none` moves on to the next.
  void mark(Mark mark);

  // Rows of the list, in the table's order.
  std::vector<size_t> visible_rows() const;
  std::vector<size_t> selected_rows() const;

 signals:
  void selection_changed();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
  void focusInEvent(QFocusEvent* event) override;
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

 private:
  void lay_out();
  void follow_session();
  void follow_progress();
  void reorder();
  size_t list_row(int table_row) const;

  Run& run_;
  const Session& session_;
  PairModel* pairs_;
  PairOrder* order_;
  Thumbnails thumbnails_;
  bool following_ = false;  // The table is being moved to a row, not by the user.
};

}  // namespace ads
