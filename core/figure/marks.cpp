#include "core/figure/marks.h"

#include <algorithm>

#include <QPainterPath>

#include "core/figure/canvas.h"
#include "core/figure/panel_painter.h"

namespace ads {
namespace {

// Neither colour map of the error has it, nor has the target's outline.
constexpr QRgb kFindingColour = 0x3fe0f0;
constexpr int kAnnotationSize = 12;
constexpr int kAnnotationFlags = int{Qt::AlignCenter} | Qt::TextWordWrap | Qt::TextDontClip;

QRectF moved_into(QRectF box, const QRectF& room) {
  box.moveLeft(std::max(room.left(), std::min(box.left(), room.right() - box.width())));
  box.moveTop(std::max(room.top(), std::min(box.top(), room.bottom() - box.height())));
  return box;
}

QRectF badge_beside(const QRectF& box, const QRectF& cell, double size,
                    const std::vector<FindingMark>& others) {
  const auto at = [&](QPointF corner) {
    const QPointF away = corner - box.center();
    QRectF badge(0, 0, size, size);
    badge.moveCenter(corner + 0.3 * size * QPointF(away.x() < 0 ? -1 : 1, away.y() < 0 ? -1 : 1));
    return moved_into(badge, cell);
  };
  for (const QPointF corner :
       {box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()}) {
    const QRectF badge = at(corner);
    const auto covered = [&](const FindingMark& other) { return other.badge.intersects(badge); };
    if (!badge.contains(box.center()) && std::ranges::none_of(others, covered)) return badge;
  }
  return at(box.topLeft());
}

}  // namespace

std::vector<FindingMark> finding_marks(const Comparison& comparison, Side side,
                                       const Affine& cell_from_image, const QRectF& cell,
                                       double badge) {
  const double clear = badge / 6;
  std::vector<FindingMark> marks;
  for (size_t i = 0; i < comparison.findings.size(); ++i) {
    const QRectF box = to_qt(transformed_box(cell_from_image, finding_box(comparison, i, side)))
                           .adjusted(-clear, -clear, clear, clear);
    if (!box.intersects(cell)) continue;
    FindingMark mark{i, box, {}};
    const Finding& finding = comparison.findings[i];
    if (side == Side::target && (finding.colours || finding.part)) mark.outline = finding.outline;
    for (std::vector<Point>& polygon : mark.outline) {
      polygon.push_back(polygon.front());
      for (Point& p : polygon) p = cell_from_image(p);
    }
    // An outline may lie far from its box's corners, so its badge goes by its upper left point.
    QRectF marked = box & cell;
    if (!mark.outline.empty()) {
      const Point at =
          std::ranges::min(std::ranges::max(mark.outline, {}, &std::vector<Point>::size), {},
                           [](Point p) { return p.x + p.y; });
      if (cell.contains(to_qt(at))) marked = {to_qt(at), marked.bottomRight()};
    }
    mark.badge = badge_beside(marked, cell, badge, marks);
    marks.push_back(std::move(mark));
  }
  return marks;
}

void paint_finding(QPainter& painter, const FindingMark& mark, const QRectF& cell) {
  const QRectF& box = mark.box;
  QPainterPath path;
  for (const std::vector<Point>& polygon : mark.outline) add_clipped(path, polygon, {}, cell);
  if (mark.outline.empty())
    add_clipped(path,
                {from_qt(box.topLeft()), from_qt(box.topRight()), from_qt(box.bottomRight()),
                 from_qt(box.bottomLeft()), from_qt(box.topLeft())},
                {}, cell);
  stroke_with_halo(painter, path, kFindingColour, mark.badge.width() / 13);
  paint_badge(painter, mark.badge, mark.index);
}

void paint_badge(QPainter& painter, const QRectF& area, size_t index) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(QColor(0, 0, 0, 130), 0.7));
  painter.setBrush(QColor(kFindingColour));
  painter.drawEllipse(area);
  painter.setFont(figure_font(std::max(12, qRound(0.68 * area.height())), QFont::DemiBold));
  painter.setPen(Qt::black);
  painter.drawText(area, Qt::AlignCenter | Qt::TextDontClip, QString::number(index + 1));
  painter.restore();
}

QString no_findings_text(const Comparison& comparison) {
  return comparison.reliable()
             ? "No colour, part or place stands out."
             : "No findings are given: where the alignment is unreliable, its own errors would "
               "pass for differences.";
}

AnnotationMark annotation_mark(const Annotation& note, const Affine& cell_from_share,
                               const QRectF& cell) {
  AnnotationMark mark{moved_into({to_qt(cell_from_share(note.tail)), QSizeF(0, 0)}, cell).topLeft(),
                      {},
                      note.text,
                      {}};
  if (note.tip) mark.tip = to_qt(cell_from_share(*note.tip));
  if (note.text.isEmpty()) return mark;
  const QFontMetricsF metrics(figure_font(kAnnotationSize, QFont::Medium));
  mark.plate = metrics.boundingRect({0, 0, cell.width() - 8, 0}, kAnnotationFlags, note.text)
                   .adjusted(-4, -1, 4, 1);
  mark.plate.moveCenter(mark.tail);
  mark.plate = moved_into(mark.plate, cell);
  return mark;
}

void paint_annotation(QPainter& painter, const AnnotationMark& mark) {
  const Theme theme = theme_on(Qt::white);
  if (mark.tip) {
    const QPointF tip = *mark.tip;
    const double back = QLineF(tip, mark.tail).angle();
    QPainterPath arrow(mark.tail);
    arrow.lineTo(tip);
    arrow.moveTo(tip + QLineF::fromPolar(8, back + 25).p2());
    arrow.lineTo(tip);
    arrow.lineTo(tip + QLineF::fromPolar(8, back - 25).p2());
    painter.strokePath(arrow, QPen(Qt::white, 3.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(arrow, QPen(theme.error, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  }
  if (mark.text.isEmpty()) return;
  painter.setPen(QPen(theme.error, 1));
  painter.setBrush(Qt::white);
  painter.drawRoundedRect(mark.plate, 3, 3);
  painter.setFont(figure_font(kAnnotationSize, QFont::Medium));
  painter.setPen(theme.ink);
  painter.drawText(mark.plate.adjusted(3, 0, -3, 0), kAnnotationFlags, mark.text);
}

}  // namespace ads
