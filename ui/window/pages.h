#pragma once

#include <QStackedWidget>

#include "ui/view/column_grid.h"
#include "ui/window/opener.h"

namespace ads {

// The middle of the window: notices, over either the welcome page or the comparison.
class Pages : public QWidget {
  Q_OBJECT

 public:
  Pages(Workspace& workspace, Opener& opener);

  ColumnGrid& columns() const { return *columns_; }
  bool comparing() const { return stack_->currentIndex() == 1; }

 signals:
  void turned();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void turn();

  Workspace& workspace_;
  QStackedWidget* stack_ = new QStackedWidget;
  ColumnGrid* columns_;
};

}  // namespace ads
