#pragma once

#include <functional>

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
  // With `brief`, by their symbols.
  double readouts(Room room, const ColumnText& text, bool brief);
  double findings(Room room, const std::vector<Finding>& findings);
  double colour_bar(Room room, const ColourScale& scale);

  void paint(QPainter& painter) const;

 private:
  std::vector<std::function<void(QPainter&)>> strokes_;
};

}  // namespace ads
