#pragma once

#include <QStatusBar>

#include "ui/jobs/notices.h"
#include "ui/state/session.h"
#include "ui/state/view_state.h"
#include "ui/widgets/label.h"

namespace ads {

// What is under the pointer, and what made the result.
class StatusLine : public QStatusBar {
 public:
  StatusLine(const Session& session, const ViewState& view, const Notices& notices);

 private:
  void refresh();

  const Session& session_;
  const ViewState& view_;
  Label* probe_ = new Label(&Theme::ink, 0.92);
  Label* origin_ = new Label(&Theme::muted, 0.92);
};

}  // namespace ads
