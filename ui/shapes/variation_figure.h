#pragma once

#include "core/analysis/atlas/mean_object.h"
#include "core/figure/panel_painter.h"

namespace ads {

// Where a collection varies in shape and in appearance: two maps on its mean, for screen and file.
class VariationFigure {
 public:
  VariationFigure(const MeanObject& mean, const VariationMaps& maps);

  // Side by side or one over the other, whichever makes them larger.
  void paint(QPainter& painter, const QRectF& area, const Theme& theme,
             double pixels_per_unit) const;

  // These are on white, and two columns of a journal wide.
  QImage image() const;
  // PNG, SVG or PDF by the extension; atomic. Throws an Error.
  void write(const QString& path) const;

 private:
  struct Map {
    QString title;
    QString unit;
    QColor Theme::* colour;
    PanelContent content;
  };

  QSize sheet_size() const;
  void paint_sheet(QPainter& painter) const;

  std::array<Map, 2> maps_;
};

}  // namespace ads
