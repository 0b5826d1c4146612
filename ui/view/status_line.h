#pragma once

#include <QStatusBar>

#include "ui/session/workspace.h"
#include "ui/widgets/label.h"

namespace ads {

// What is under the pointer, and what made the result.
class StatusLine : public QStatusBar {
 public:
  explicit StatusLine(Workspace& workspace);

 private:
  void refresh();

  Workspace& workspace_;
  Label* probe_ = new Label(&Theme::ink, 0.92);
  Label* origin_ = new Label(&Theme::muted, 0.92);
};

}  // namespace ads
