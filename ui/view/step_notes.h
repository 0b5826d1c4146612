#pragma once

#include "ui/view/column.h"
#include "ui/view/finding_list.h"
#include "ui/view/readout_view.h"

namespace ads {

// What stands under a step's picture: its measures, its map's colour bar and its findings.
class StepNotes : public QWidget {
 public:
  StepNotes(const ColumnParts& parts, Panel step, PanelView& picture);

  const std::vector<ReadoutView*>& readouts() const { return readouts_; }
  // Without any findings.
  int least_height() const;

 private:
  void refresh();

  Session& session_;
  const ViewState& view_;
  Panel step_;
  std::vector<ReadoutView*> readouts_;
  QWidget* colour_bar_;
  FindingList* findings_ = nullptr;  // A pose has none.
  Label* none_ = new Label(&Theme::muted);
  QToolButton* restore_ = new QToolButton;
};

}  // namespace ads
