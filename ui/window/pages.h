#pragma once

#include <QPointer>
#include <QStackedWidget>

#include "ui/run/run.h"
#include "ui/view/column_grid.h"

namespace ads {

// The middle of the window: notices, over the welcome page, the comparison or a page that has
// been added.
class Pages : public QWidget {
  Q_OBJECT

 public:
  // It takes them over.
  struct Parts {
    QWidget* notices;
    QWidget* welcome;
    QWidget* answer;
    ColumnGrid* columns;
    QWidget* controls;
  };

  Pages(const Session& session, const Run& run, ViewState& view, const Parts& parts);

  ColumnGrid& columns() const { return *columns_; }
  bool shows(const QWidget* page) const { return stack_->currentWidget() == page; }
  bool comparing() const { return shows(comparison_); }

  // Shows another page, which it takes over, until a pair or a list is opened. Meanwhile the
  // comparison's commands are off.
  void show_page(QWidget* page);
  // To the page that was shown last, as Esc does after a pair was opened from it. False if there
  // is none, or it is on show.
  bool return_to_page();
  // For good, though it may be shown anew.
  void leave_page(const QWidget* page);

 signals:
  void turned();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void turn();
  void turn_to(QWidget* page);

  const Session& session_;
  const Run& run_;
  ViewState& view_;
  QStackedWidget* stack_ = new QStackedWidget;
  ColumnGrid* columns_;
  QWidget* welcome_;
  QWidget* comparison_ = new QWidget;
  QPointer<QWidget> added_;
};

}  // namespace ads
