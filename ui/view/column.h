#pragma once

#include "ui/view/panel_view.h"
#include "ui/widgets/label.h"

namespace ads {

// A panel, with its heading above and the measures that it produced below.
class Column : public QWidget {
 public:
  Column(const Session& session, ViewState& view, Corrector& corrector, Panel panel);

  PanelView& picture() const { return *picture_; }

 private:
  void refresh();

  const Session& session_;
  const ViewState& view_;
  Panel panel_;
  PanelView* picture_;
  Label* subtitle_ = new Label(&Theme::muted);
  std::vector<Label*> values_;
  QWidget* colour_bar_;
};

}  // namespace ads
