#pragma once

#include <QScrollArea>

#include "ui/state/session.h"
#include "ui/state/view_state.h"
#include "ui/widgets/label.h"

namespace ads {

// Every measure by its plain name, the error left after each step, and what made the result.
class DetailsPanel : public QScrollArea {
 public:
  DetailsPanel(const Session& session, const ViewState& view);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void refresh();

  const Session& session_;
  const ViewState& view_;
  std::map<Measure, Label*> values_;
  Label* why_ = new Label(&Theme::muted, 0.92);
  Label* origin_ = new Label(&Theme::muted, 0.92);
};

// An engine by what it does, such as "learned features (dino)".
QString engine_title(const QString& name);

}  // namespace ads
