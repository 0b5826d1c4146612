#pragma once

#include <QListView>

#include "ui/run/run_table.h"

namespace ads {

// The table's rows as tiles, in its order and with its selection. Each has the target, its name,
// its mark and the value that the table is sorted by.
class RunGallery : public QListView {
 public:
  RunGallery(const Run& run, const RunTable& table);

 protected:
  void focusInEvent(QFocusEvent* event) override;
  // Letters are the window's keys.
  void keyboardSearch(const QString&) override {}
};

}  // namespace ads
