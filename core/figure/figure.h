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
  std::vector<Measure> measures{Measure::s, Measure::t, Measure::turn, Measure::d, Measure::a};
  bool intervals = true;
  bool footer = true;  // It says what made the figure, as the file's metadata always does.
};

// Comparisons laid out on white at their printed size, where no text is under 6 pt. Several pairs
// are lettered rows of one height under one line of headings, and share their colour bars. A narrow
// figure of one pair takes the fewest lines of panels that give its pictures half of its area.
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
  // Of the figure's area, the part that photographs and maps cover.
  double picture_share() const;
  // The files, and what made the result.
  const QString& origin() const { return origin_; }

  // The painter's unit is a pixel. Photographs are drawn at `detail` times that resolution.
  void paint(QPainter& painter, double detail = 1, bool annotated = true) const;
  QImage image() const;

 private:
  using Room = Lettering::Room;

  // Sets words in a room, and gives the height that they took.
  using Block = std::function<double(Lettering&, Room)>;

  Room next_line(double indent = 0) const;
  void find_ranges();
  void lay_out(size_t across);
  Room add_pair(size_t across);  // Gives the place that its last line leaves free.
  void add_rows();
  // One line of pictures of that size, under their headings if it is `headed`.
  void add_pictures(size_t row, const std::vector<Panel>& panels, QSizeF size, bool headed);
  std::map<Panel, double> column_starts() const;
  ColumnText numbers_of(const Scene& scene) const;
  void add_remarks(const Scene& scene, double indent);
  Block findings_of(const Scene& scene) const;
  Block key() const;
  Block footer() const;
  bool shows(Panel panel) const;

  std::vector<Scene> rows_;
  FigureOptions options_;
  QSizeF extent_;
  QString origin_;
  SharedRanges ranges_;
  std::vector<ColourScale> scales_;
  Lettering words_;
  std::vector<Cell> cells_;
};

}  // namespace ads
