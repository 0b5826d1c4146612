#pragma once

#include <QTimer>

#include "ui/run/run.h"
#include "ui/view/step_notes.h"

namespace ads {

// Source, Align, Deform and Subtract in one row, with the target and each step's notes below. Their
// places depend on the room alone. On request, or with a panel enlarged, the panels take the rows
// that show the object largest, and the notes what is left.
class ColumnGrid : public QWidget {
 public:
  ColumnGrid(const ColumnParts& parts, const Run& run);

  // The one that the zoom keys act on: the focused panel, or the first in the target's frame.
  PanelView& leading_picture() const;

  QSize minimumSizeHint() const override { return {560, 180}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Arrangement {
    int across = 0;
    bool below = false;  // The notes.
    QSize cell;
    QRect notes;
  };

  std::vector<Arrangement> arrangements(int count) const;
  void arrange_in_columns();
  void arrange_largest(double least_gain);
  // Another arrangement must enlarge the object by `least_gain` to be taken.
  void arrange(double least_gain = 1);
  void follow_subject();
  void catch_up();
  void show_standings(std::optional<size_t> row);

  const Session& session_;
  const ViewState& view_;
  const Run& run_;
  std::map<Panel, Column*> columns_;
  std::map<Panel, StepNotes*> notes_;
  bool in_columns_ = true;
  std::vector<Panel> shown_;
  cv::Size2d subject_{4, 3};
  Arrangement arranged_;
  QTimer standings_soon_;  // A long list is gone through once for many results.
  LatestJob drawer_;
};

}  // namespace ads
