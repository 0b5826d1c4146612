#pragma once

#include <QDockWidget>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

#include "ui/run/pair_table_view.h"
#include "ui/widgets/label.h"

namespace ads {

// The table of pairs, between a bar with the list's name, the filter and "Compute all", and a line
// that counts them.
class BrowserDock : public QDockWidget {
 public:
  // It takes over `table`.
  BrowserDock(Run& run, PairTableView* table);

  PairTableView& table() const { return *table_; }
  void start_filtering();

 private:
  void lay_out();
  void show_progress();

  Run& run_;
  PairTableView* table_;
  Label* name_ = new Label(&Theme::ink, 1, QFont::DemiBold);
  Label* count_ = new Label(&Theme::muted);
  Label* review_ = new Label(&Theme::muted);
  Label* fault_ = new Label(&Theme::error);
  QLineEdit* filter_ = new QLineEdit;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* compute_ = new QPushButton;
};

}  // namespace ads
