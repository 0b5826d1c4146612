#pragma once

#include <QStackedWidget>

#include "ui/tools/corrector.h"

namespace ads {

// Under the columns: the slider that moves the source through the steps, or, while a correction
// tool is in hand, how to use it.
class ControlStrip : public QStackedWidget {
 public:
  ControlStrip(const Session& session, ViewState& view, const Corrector& corrector);

 private:
  QWidget* make_steps(const Session& session, ViewState& view);
  QWidget* make_tool_help(const Corrector& corrector, ViewState& view);
};

}  // namespace ads
