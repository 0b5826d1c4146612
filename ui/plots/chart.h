#pragma once

#include <QWidget>

#include "core/figure/canvas.h"
#include "core/figure/theme.h"
#include "ui/plots/plot.h"

class QCustomPlot;
class QRubberBand;

namespace ads {

// Draws a Plot with QCustomPlot, whose large header stays within chart.cpp.
class Chart : public QWidget {
  Q_OBJECT

 public:
  explicit Chart(QWidget* parent = nullptr);

  void show_plot(Plot plot, const Theme& theme, std::optional<size_t> marked_row = {},
                 const std::vector<size_t>& selected_rows = {});
  const Plot& plot() const { return plot_; }
  // Whether a drag encloses rows.
  void set_selects(bool selects) { selects_ = selects; }

  // Where a row is drawn, in this widget's pixels.
  QPoint position_of(const RowMark& mark) const;

 signals:
  void row_clicked(size_t row);
  void rows_enclosed(const std::vector<size_t>& rows);  // By a drag.

 private:
  void follow(QPoint pointer);
  void release(QPoint pointer);
  std::optional<size_t> row_at(QPoint position) const;

  QCustomPlot* canvas_;
  QRubberBand* band_;
  std::optional<QPoint> pressed_at_;
  Plot plot_;
  bool selects_ = true;
};

// Writes plots side by side, up to four to a row, on white: as PNG, SVG or PDF by the extension.
// Atomic. Throws an Error that names the file and the cause.
// With a `width`, in pixels at kFigureDpi, a row has as many as leave no text under 6 pt.
void write_charts(const QString& path, const std::vector<Plot>& plots,
                  std::optional<int> width = {});
// That file's content.
QByteArray charts_file(FigureFormat format, const std::vector<Plot>& plots,
                       std::optional<int> width = {});

}  // namespace ads
