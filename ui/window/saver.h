#pragma once

#include <QWidget>

#include "ui/run/run.h"
#include "ui/state/view_state.h"

namespace ads {

// Saves the comparison, and asks before any of the user's work is dropped.
class Saver : public QObject {
 public:
  Saver(Session& session, Run& run, const ViewState& view, Notices& notices, QWidget& window);
  ~Saver() override;

  // False if it was cancelled or failed.
  bool save();
  bool save_as();

 private:
  bool save_to(const QString& path);
  bool ask(const QString& question, bool can_save);
  bool may_drop_pair();
  bool may_close_list();

  Session& session_;
  const Run& run_;
  const ViewState& view_;
  Notices& notices_;
  QWidget& window_;
};

}  // namespace ads
