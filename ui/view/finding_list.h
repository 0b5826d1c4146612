#pragma once

#include <QListWidget>

#include "ui/state/session.h"
#include "ui/state/view_state.h"

namespace ads {

// One step's findings, each with the place as it was and as it is, or two swatches. Pointing at one
// outlines it in every panel, choosing it zooms to it, and its menu edits it.
class FindingList : public QListWidget {
 public:
  FindingList(Session& session, ViewState& view, ads::Panel step);

  // For the session's result as it is now.
  void list_findings();
  size_t finding_at(int row) const { return listed_.at(row); }

 protected:
  bool viewportEvent(QEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  // Letters are the window's keys.
  void keyboardSearch(const QString&) override {}

 private:
  class Card;

  void mark_chosen();
  void show_menu(const QModelIndex& index, QPoint on_screen);

  Session& session_;
  ViewState& view_;
  ads::Panel step_;
  Card* card_;
  Scene scene_;  // What the rows were made of.
  std::vector<size_t> listed_;
};

}  // namespace ads
