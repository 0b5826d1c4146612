#pragma once

#include <QToolButton>

#include "ui/state/session.h"
#include "ui/state/view_state.h"
#include "ui/widgets/label.h"

namespace ads {

// The answer in a sentence or two, and under it the one line on whether to trust it.
class Answer : public QWidget {
 public:
  Answer(Session& session, ViewState& view);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void refresh();
  void lay_out();

  const Session& session_;
  const ViewState& view_;
  Label* sentence_ = new Label(&Theme::ink, 1.2);
  Label* trust_ = new Label(&Theme::muted);
  QToolButton* perspective_ = new QToolButton(this);
  QToolButton* details_ = new QToolButton(this);
};

}  // namespace ads
