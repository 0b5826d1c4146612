#pragma once

#include <QStackedWidget>

#include "ui/state/collection.h"
#include "ui/view/column_grid.h"

namespace ads {

// The middle of the window: notices, over either the welcome page or the comparison.
class Pages : public QWidget {
  Q_OBJECT

 public:
  // It takes them over.
  struct Parts {
    QWidget* notices;
    QWidget* welcome;
    QWidget* verdict;
    ColumnGrid* columns;
    QWidget* controls;
  };

  Pages(const Session& session, const Collection& collection, ViewState& view, const Parts& parts);

  ColumnGrid& columns() const { return *columns_; }
  bool comparing() const { return stack_->currentIndex() == 1; }

 signals:
  void turned();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void turn();

  const Session& session_;
  const Collection& collection_;
  ViewState& view_;
  QStackedWidget* stack_ = new QStackedWidget;
  ColumnGrid* columns_;
};

}  // namespace ads
