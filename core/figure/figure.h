#pragma once

#include "core/figure/figure_width.h"
#include "core/figure/framing.h"
#include "core/figure/lettering.h"
#include "core/figure/marks.h"
#include "core/figure/panel_content.h"

namespace ads {

struct FigureOptions {
  std::vector<Panel> panels{Panel::source, Panel::align, Panel::deform, Panel::subtract,
                            Panel::target};
  Overlays overlays = {};
  Convention convention = Convention::object;
  bool sentence = true;
  bool whole = false;        // The whole photographs, where else they are cropped to the object.
  int width = kFigureWidth;  // In pixels. With `dpi` it gives the printed size, and so the layout.
  int dpi = kFigureDpi;
  QString caption = {};
  bool page_per_pair = false;  // In a PDF.
  bool wraps = true;           // One pair's panels may take several lines.
};

// Comparisons laid out on white at their printed size, where no text is under 6 pt. Several pairs
// are lettered rows under one line of headings, and share their colour bars.
class Figure {
 public:
  // In the figure's own units; see pixels_per_unit().
  struct Cell {
    size_t row;
    Panel panel;
    QRectF area;
    Zoom zoom;
    Affine figure_from_share;  // For an annotation's points.
  };

  // Every scene has a comparison, and there is at least one panel.
  Figure(std::vector<Scene> rows, FigureOptions options);

  QSize size() const;  // In pixels.
  double pixels_per_unit() const { return options_.width / extent_.width(); }
  const std::vector<Cell>& cells() const { return cells_; }

  // The painter's unit is a pixel. Photographs are drawn at `detail` times that resolution.
  void paint(QPainter& painter, double detail = 1, bool annotated = true) const;
  QImage image() const;

 private:
  using Room = Lettering::Room;

  Room next_line(double indent = 0) const;
  void add_pair();
  void add_rows();
  // One line of pictures with their readouts, in columns as wide as `first`.
  void add_pictures(size_t row, const std::vector<Panel>& panels, Room first, double aspect,
                    bool headed);
  void add_remarks(const Scene& scene, double indent);
  double add_findings(Room room, const Scene& scene);
  double add_colour_bars(Room room);
  bool shows(Panel panel) const;

  std::vector<Scene> rows_;
  FigureOptions options_;
  QSizeF extent_;
  SharedRanges ranges_;
  Lettering words_;
  std::vector<Cell> cells_;
};

}  // namespace ads
