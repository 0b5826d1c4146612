#pragma once

#include <functional>
#include <map>

#include <QPainter>

#include "core/figure/heatmap.h"
#include "core/figure/readouts.h"

namespace ads {

// The words of a figure or a page, set on white as they are given and painted later. Each call
// gives the height that it took.
class Lettering {
 public:
  static constexpr int kSmallest = 12;  // No text is smaller, in the painter's units.
  static constexpr double kLine = 15;

  // A top left corner and the width from it.
  struct Room {
    double x;
    double y;
    double width;
  };

  double paragraph(Room room, const QString& text, const QColor& colour, int size = kSmallest,
                   QFont::Weight weight = QFont::Normal);
  // The subtitle is there if it fits.
  double heading(Room room, const ColumnText& text, const QColor& colour);
  static bool has_room(const ColumnText& text, double width);  // For that subtitle.
  // With `brief`, by their symbols. On one line, they line up with those of `rows`, and each step's
  // start as near to its place in `stops` as they can.
  double readouts(Room room, const ColumnText& text, bool brief,
                  const std::vector<ColumnText>& rows = {},
                  const std::map<Panel, double>& stops = {});
  double findings(Room room, const std::vector<Finding>& findings);
  // The colour bars, and what the yellow line is if the figure is `outlined`.
  double key(Room room, const std::vector<ColourScale>& scales, bool outlined);

  void paint(QPainter& painter) const;

 private:
  std::vector<std::function<void(QPainter&)>> strokes_;
};

}  // namespace ads
