#pragma once

#include <QListView>

#include "ui/inspect/inspection.h"

namespace ads {

// The judged parts, worst first, each with its place, verdict, score and reason. Its current row is
// the part on show.
class PartList : public QListView {
 public:
  PartList(Inspection& inspection, const Session& session);

  void step(int rows);

 protected:
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
  void focusInEvent(QFocusEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  // Letters are the window's keys.
  void keyboardSearch(const QString&) override {}

 private:
  void follow_session();

  Inspection& inspection_;
  bool following_ = false;  // The list is being moved to a row, not by the user.
};

}  // namespace ads
