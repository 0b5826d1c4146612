#pragma once

#include <QTableView>

#include "ui/run/run_model.h"
#include "ui/run/thumbnails.h"

namespace ads {

// The run's table. Its current row is the run's, and the rows around it are computed ahead.
class RunTable : public QTableView {
  Q_OBJECT

 public:
  explicit RunTable(Run& run);

  const RunModel& rows() const { return *pairs_; }
  const RunOrder& order() const { return *order_; }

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
  // While `view` is being painted, says there why the filter has left no row.
  void explain_if_empty(QWidget& view) const;

 signals:
  void selection_changed();

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
  void focusInEvent(QFocusEvent* event) override;
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

 private:
  void lay_out();
  void fit_sentences();
  void follow_run();
  void follow_progress();
  void reorder();

  Run& run_;
  RunModel* pairs_;
  RunOrder* order_;
  Thumbnails thumbnails_;
  bool following_ = false;  // The table is being moved to a row, not by the user.
};

}  // namespace ads
