#pragma once

#include <optional>
#include <vector>

#include <QColor>
#include <QImage>
#include <QPointF>
#include <QStringList>

namespace ads {

struct Series {
  enum class Kind { points, line, bars };
  Kind kind;
  QString name;  // For the legend; may be empty.
  QColor colour;
  QList<double> x = {};
  QList<double> y = {};
  // So that colour is not needed: the marker of points, as class_style() numbers it, or the dashes
  // of a line.
  int shape = 0;
  bool hatched = false;
};

// Where a click opens a row of the list. Without a y, any height will do.
struct RowMark {
  size_t row;
  double x;
  std::optional<double> y = {};
};

// One pair of axes and what is on them, as a plain value.
struct Plot {
  enum class Legend { none, top_left, bottom_right, above, beside };

  QString x_label = {};
  QString y_label = {};
  std::vector<Series> series = {};
  std::vector<RowMark> rows = {};
  QString placeholder = {};  // Shown where there are no series.
  // What made the numbers. Files always say so; the window, where any were corrected by hand.
  QString origin = {};
  bool corrected = false;
  Legend legend = Legend::none;
  bool log_log = false;
  bool equal_scales = false;  // A unit is as long on one axis as on the other.
  std::optional<std::pair<double, double>> y_range = {};
  double bar_width = 0.6;  // Bars stack.
  // With these, each series is one bar at x = 0, 1, 2…, with a name below and its value above.
  QStringList bar_names = {};
  QStringList bar_values = {};

  // In a file, pictures of what the low and the high end of each axis mean.
  QList<QImage> x_ends = {};
  QList<QImage> y_ends = {};
};

}  // namespace ads
