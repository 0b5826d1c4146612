#pragma once

#include <QWidget>

#include "ui/run/run.h"
#include "ui/state/view_state.h"

namespace ads {

// Saves the comparison, and asks before any of the user's work is dropped.
class Saver {
 public:
  Saver(Session& session, const Run& run, const ViewState& view, Notices& notices, QWidget& window);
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

  Session& session_;
  const Run& run_;
  const ViewState& view_;
  Notices& notices_;
  QWidget& window_;
};

}  // namespace ads
