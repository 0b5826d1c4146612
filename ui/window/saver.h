#pragma once

#include <QWidget>

#include "ui/session/workspace.h"

namespace ads {

// Saves the comparison, and asks before any of the user's work is dropped.
class Saver {
 public:
  Saver(Workspace& workspace, QWidget& window);
  ~Saver();
  Q_DISABLE_COPY_MOVE(Saver)

  // False if it was cancelled or failed.
  bool save();
  bool save_as();

  // Whether the user agrees to go on.
  bool may_close_list();
  bool may_close_window();

 private:
  bool save_to(const QString& path);
  bool ask(const QString& question, bool can_save);
  bool may_drop_pair();

  Workspace& workspace_;
  QWidget& window_;
};

}  // namespace ads
