#pragma once

#include "ui/view/column.h"

namespace ads {

// The columns that are asked for, side by side, or in two rows where that is clearly larger.
class ColumnGrid : public QWidget {
 public:
  ColumnGrid(const Session& session, ViewState& view, Corrector& corrector);

  // In a list, the layout must not follow the shape of each pair.
  void hold_still(bool on);

  // The one that the zoom keys act on: the focused panel, or the first in the target's frame.
  PanelView& leading_picture() const;

  QSize minimumSizeHint() const override { return {600, 190}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void arrange();

  const Session& session_;
  const ViewState& view_;
  bool still_ = false;
  std::map<Panel, Column*> columns_;
};

}  // namespace ads
