#pragma once

#include "ui/inspect/inspection_pane.h"
#include "ui/window/opener.h"
#include "ui/window/pages.h"
#include "ui/window/workspace.h"

namespace ads {

// Fits an inspection into the window: its start page, its pane beside the columns and what is
// dropped while they show. An open list takes the pane's place, and the inspection goes on unseen.
class InspectionMode : public QObject {
 public:
  InspectionMode(Workspace& workspace, Opener& opener, Pages& pages, QWidget& window);

  // Shows the inspection, or starts one.
  void enter();
  void close();
  bool leave_if_empty();  // False if it is not on show, or has been given anything.
  bool active() const;

  Inspection& inspection() const { return inspection_; }
  InspectionFiles& files() { return files_; }
  PartList& list() const { return pane_->list(); }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void arrange();

  Inspection& inspection_;
  const Session& session_;
  const Run& run_;
  const ViewState& view_;
  Opener& opener_;
  Pages& pages_;
  InspectionFiles files_;
  InspectionPane* pane_;
  bool at_start_ = false;
  QWidget* start_ = nullptr;  // Made when it is first needed.
};

}  // namespace ads
