#pragma once

#include <QPainter>

#include "core/figure/overlays.h"
#include "core/figure/scene.h"
#include "core/figure/theme.h"

namespace ads {

struct Readout {
  Measure measure;
  Reading reading;
  QString gloss = {};  // In plain words, such as "clockwise" or "30% from lighting".
};

// The words and numbers of one column, the same on screen and in figures.
struct ColumnText {
  QString title;
  QString subtitle;
  std::vector<Readout> readouts;  // Dashes until the comparison is there.
  QString detail;                 // Smaller facts, such as "mirrored".
};

ColumnText column_text(const Scene& scene, Panel panel, Convention convention,
                       const Overlays& overlays);

Readout readout_of(const Scene& scene, Measure measure, Convention convention);
// The panel that a measure stands under.
Panel step_of(Measure measure);

QString panel_title(Panel panel);
QColor panel_colour(Panel panel, const Theme& theme);

// Such as "θ", and "rotation θ". A measure with no symbol of its own has plain words for a label.
QString measure_symbol(Measure measure);
QString measure_label(Measure measure);
QColor measure_colour(Measure measure, const Theme& theme);

// The label, or with `brief` the symbol, if there is one.
QString readout_label(Measure measure, bool brief = false);

// readout_label(), with the hat of an estimate on its symbol, in the painter's font and pen.
void paint_measure_label(QPainter& painter, QPointF baseline, Measure measure, bool brief = false);

// Such as "after Align".
QString stage_label(Stage stage);
QColor stage_colour(Stage stage, const Theme& theme);

}  // namespace ads
