#pragma once

#include <QStackedWidget>

#include "ui/session/workspace.h"

namespace ads {

// Under the columns: the slider that moves the source through the steps, or, while a correction
// tool is in hand, how to use it.
class ControlStrip : public QStackedWidget {
 public:
  explicit ControlStrip(Workspace& workspace);

 private:
  QWidget* make_steps();
  QWidget* make_tool_help();

  Workspace& workspace_;
};

}  // namespace ads
