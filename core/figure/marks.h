#pragma once

#include <QPainter>

#include "core/figure/scene.h"

namespace ads {

// A finding on a picture, in the painter's units.
struct FindingMark {
  size_t index;
  QRectF box;
  QRectF badge;  // Clear of the box and of other badges, where there is room.
  std::vector<std::vector<Point>> outline = {};  // Closed. A large finding has it for its box.
};

// The panels that number every finding.
inline bool marks_findings(Panel panel) {
  return panel == Panel::subtract || panel == Panel::target;
}

// Those that are in view in `cell`. A badge is `badge` units wide.
std::vector<FindingMark> finding_marks(const Comparison& comparison, Side side,
                                       const Affine& cell_from_image, const QRectF& cell,
                                       double badge);
void paint_finding(QPainter& painter, const FindingMark& mark, const QRectF& cell);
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

// The tail and the plate are kept within `cell`.
AnnotationMark annotation_mark(const Annotation& note, const Affine& cell_from_share,
                               const QRectF& cell);
void paint_annotation(QPainter& painter, const AnnotationMark& mark);

}  // namespace ads
