#pragma once

#include <QPainter>

#include "core/figure/scene.h"

namespace ads {

// A finding on a picture, in the painter's units.
struct FindingMark {
  size_t index;
  std::vector<std::vector<Point>> outline;  // Closed polygons.
  QRectF box = {};                          // Around them.
  QRectF badge = {};  // Clear of every outline and of other badges, where there is room.

  // From its outline; negative within it.
  double distance_to(QPointF point) const;
};

// The step that a finding of that kind stands under: Deform or Subtract.
Panel step_of(FindingKind kind);
// That step's picture numbers it. The target's does so for flaws alone, since the outlines of
// colours and parts would hide the photograph.
inline bool marks_finding(Panel panel, const Finding& finding) {
  return panel == step_of(finding.kind) ||
         (panel == Panel::target && !finding.colours && !finding.part);
}

// Those `wanted` that are in view in `cell`, where that panel shows their places. A badge is
// `badge` units wide.
std::vector<FindingMark> finding_marks(const Comparison& comparison, Panel panel,
                                       const Affine& cell_from_frame, const QRectF& cell,
                                       double badge, const std::function<bool(size_t)>& wanted);
// `weight` scales its line.
void paint_finding(QPainter& painter, const FindingMark& mark, const QRectF& cell,
                   double weight = 1);
// The colour as it was and as it is, with an arrow between them.
void paint_swatches(QPainter& painter, const ColourChange& change, const QRectF& area,
                    const QColor& ink);
// From left to right, in the middle of `area`.
void paint_becomes(QPainter& painter, const QRectF& area, const QColor& ink);
// A finding's number, counted from 1, on a disc that fills `area`.
void paint_badge(QPainter& painter, const QRectF& area, size_t index);

// Why a result lists no finding.
QString no_findings_text(const Comparison& comparison);

// An annotation in the painter's units.
struct AnnotationMark {
  QPointF tail;
  std::optional<QPointF> tip;
  QString text;
  QRectF plate;  // Around the text; empty without any.
};

// The tail is kept within `cell`, and so is the plate, unless it would then cover the tip.
AnnotationMark annotation_mark(const Annotation& note, const Affine& cell_from_share,
                               const QRectF& cell);
void paint_annotation(QPainter& painter, const AnnotationMark& mark);

}  // namespace ads
