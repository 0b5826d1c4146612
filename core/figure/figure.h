#pragma once

#include <QPainter>

#include "core/figure/overlays.h"
#include "core/figure/scene.h"

namespace ads {

// An arrow, a label, or an arrow with a label at its tail. It belongs to one cell, and stays on
// it when the columns or the size change.
struct Annotation {
  size_t row = 0;
  Panel panel = Panel::source;
  QPointF tail;  // (0, 0) is the cell's top left and (1, 1) its bottom right.
  std::optional<QPointF> tip = {};
  QString text = {};
};

struct FigureOptions {
  std::vector<Panel> panels{Panel::source, Panel::align, Panel::deform, Panel::subtract,
                            Panel::target};
  Overlays overlays = {};
  Convention convention = Convention::object;
  bool sentence = true;
  int width = 2400;  // Pixels.
  int dpi = 300;
  QString caption = {};
  std::vector<Annotation> annotations = {};
  bool page_per_pair = false;  // In a PDF.
};

// Comparisons laid out on white, one a row. Its coordinates are the pixels of the exported picture.
class Figure {
 public:
  struct Cell {
    size_t row;
    Panel panel;
    QRectF area;
  };

  // Every scene has a comparison, and there is at least one panel.
  Figure(std::vector<Scene> rows, FigureOptions options);

  QSize size() const;
  std::vector<Cell> cells() const;

  // Photographs are drawn at `detail` times the figure's own resolution.
  void paint(QPainter& painter, double detail = 1) const;

  // The same, reduced or enlarged by `scale`.
  QImage image(double scale = 1) const;

 private:
  struct Paragraph {
    QString text;
    QFont font;
    QColor colour;
    QRectF area;
  };

  void add_paragraph(const QString& text, const QFont& font, const QColor& colour);
  void add_row(size_t row);
  void paint_column(QPainter& painter, const Cell& cell, double detail) const;

  std::vector<Scene> rows_;
  FigureOptions options_;
  // The layout is in units of its own, so that a wider figure is the same figure, only finer.
  QSizeF extent_;
  double pixels_per_unit_;
  std::vector<Paragraph> paragraphs_;
  std::vector<Cell> cells_;
};

}  // namespace ads
