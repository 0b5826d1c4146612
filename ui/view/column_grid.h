#pragma once

#include <QTimer>

#include "ui/run/run.h"
#include "ui/view/column.h"
#include "ui/view/findings_pane.h"

namespace ads {

// The columns that are asked for, in the rows that show the object largest. The findings take a
// place that those leave free, or else stand beside or below them.
class ColumnGrid : public QWidget {
 public:
  ColumnGrid(const ColumnParts& parts, const Run& run);

  // The one that the zoom keys act on: the focused panel, or the first in the target's frame.
  PanelView& leading_picture() const;

  QSize minimumSizeHint() const override { return {560, 250}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Arrangement {
    int across = 0;
    bool below = false;  // The findings.
    QSize cell;
    QRect findings;
  };

  std::vector<Arrangement> arrangements(int count) const;
  // Another arrangement must enlarge the object by `least_gain` to be taken.
  void arrange(double least_gain = 1);
  void follow_subject();
  void catch_up();
  void show_standings(std::optional<size_t> row);

  const Session& session_;
  const ViewState& view_;
  const Run& run_;
  std::map<Panel, Column*> columns_;
  FindingsPane* findings_;
  std::vector<Panel> shown_;
  cv::Size2d subject_{4, 3};
  Arrangement arranged_;
  QTimer standings_soon_;  // A long list is gone through once for many results.
  LatestJob drawer_;
};

}  // namespace ads
