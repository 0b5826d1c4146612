#pragma once

#include <QDockWidget>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

#include "ui/browser/pair_table_view.h"
#include "ui/widgets/label.h"

namespace ads {

// The table of pairs, under a bar with the list's name, the filter and "Compute all".
class BrowserDock : public QDockWidget {
 public:
  // It takes over `table`.
  BrowserDock(Collection& collection, PairTableView* table);

  PairTableView& table() const { return *table_; }
  void start_filtering();

 private:
  void show_progress();

  Collection& collection_;
  PairTableView* table_;
  Label* name_ = new Label(&Theme::ink, 1, QFont::DemiBold);
  Label* count_ = new Label(&Theme::muted);
  QLineEdit* filter_ = new QLineEdit;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* compute_ = new QPushButton;
};

}  // namespace ads
