#include "core/figure/marks.h"

#include <algorithm>

#include <QPainterPath>

#include <opencv2/imgproc.hpp>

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

using Polygons = std::vector<std::vector<Point>>;

// A flaw may be thinner than a line, so its outline keeps this far from it, all round.
std::vector<Point> hull_around(const Polygons& polygons, double clearance) {
  std::vector<cv::Point2f> points;
  for (const std::vector<Point>& polygon : polygons) {
    for (const Point& p : polygon) {
      for (int degrees = 0; degrees < 360; degrees += 45)
        points.emplace_back(p + rotation(degrees)({clearance, 0}));
    }
  }
  std::vector<cv::Point2f> hull;
  cv::convexHull(points, hull);
  return {hull.begin(), hull.end()};
}

Polygons outline_in(const Comparison& comparison, size_t index, Panel panel) {
  Polygons outline = comparison.findings[index].outline;
  if (outline.empty()) {
    const cv::Rect2d box = finding_box(comparison, index, Side::target);
    outline = {{box.tl(), {box.br().x, box.y}, box.br(), {box.x, box.br().y}}};
  }
  if (panel >= Panel::deform) return outline;
  for (std::vector<Point>& polygon : outline) {
    for (Point& p : polygon) {
      p = comparison.source_from_target(p);
      if (panel == Panel::align)
        p = comparison.posed.point_in_target(p).value_or(comparison.posed.affine.inverse()(p));
    }
  }
  return outline;
}

// Just outside the largest piece, in the direction that covers least, and else to the upper left.
QRectF badge_beside(const FindingMark& mark, const std::vector<FindingMark>& all,
                    const QRectF& cell, double size) {
  const std::vector<Point>& piece = *std::ranges::max_element(mark.outline, {}, [](const auto& of) {
    return cv::contourArea(std::vector<cv::Point2f>(of.begin(), of.end()));
  });
  const auto cost_of = [&](const QRectF& badge) {
    double cost = 0;
    for (const FindingMark& other : all) {
      if (other.badge.intersects(badge)) cost += 3 * size;
      if (!other.box.intersects(badge)) continue;
      const double covered = std::clamp(size / 2 - other.distance_to(badge.center()), 0.0, size);
      cost += (&other == &mark ? 8 : 1) * covered;
    }
    return cost;
  };
  QRectF best;
  double least = HUGE_VAL;
  for (int degrees = 0; degrees < 360 && least > 0; degrees += 15) {
    const Point away = rotation(225 + degrees)({1, 0});
    const Point edge = std::ranges::max(piece, {}, [&](Point p) { return p.dot(away); });
    const QRectF badge = moved_into(
        {to_qt(edge + 0.56 * size * away - Point(size, size) / 2), QSizeF(size, size)}, cell);
    if (const double cost = cost_of(badge); cost < least)
      std::tie(best, least) = std::tie(badge, cost);
  }
  return best;
}

}  // namespace

double FindingMark::distance_to(QPointF point) const {
  double least = HUGE_VAL;
  for (const std::vector<Point>& polygon : outline) {
    least = std::min(least,
                     -cv::pointPolygonTest(std::vector<cv::Point2f>(polygon.begin(), polygon.end()),
                                           from_qt(point), true));
  }
  return least;
}

Panel step_of(FindingKind kind) {
  return kind == FindingKind::shape || kind == FindingKind::moved ? Panel::deform : Panel::subtract;
}

std::vector<FindingMark> finding_marks(const Comparison& comparison, Panel panel,
                                       const Affine& cell_from_frame, const QRectF& cell,
                                       double badge, const std::function<bool(size_t)>& wanted) {
  std::vector<FindingMark> marks;
  for (size_t i = 0; i < comparison.findings.size(); ++i) {
    if (!wanted(i)) continue;
    FindingMark mark{i, outline_in(comparison, i, panel)};
    for (std::vector<Point>& polygon : mark.outline) {
      for (Point& p : polygon) p = cell_from_frame(p);
    }
    const Finding& finding = comparison.findings[i];
    if (!finding.colours && !finding.part) mark.outline = {hull_around(mark.outline, badge / 5)};
    for (std::vector<Point>& polygon : mark.outline) {
      polygon.push_back(polygon.front());
      for (const Point& p : polygon) mark.box |= QRectF(to_qt(p), QSizeF(1e-3, 1e-3));
    }
    if (mark.box.intersects(cell)) marks.push_back(std::move(mark));
  }
  for (FindingMark& mark : marks) mark.badge = badge_beside(mark, marks, cell, badge);
  return marks;
}

void paint_finding(QPainter& painter, const FindingMark& mark, const QRectF& cell, double weight) {
  QPainterPath path;
  for (const std::vector<Point>& polygon : mark.outline) add_clipped(path, polygon, {}, cell);
  stroke_with_halo(painter, path, kFindingColour, weight * mark.badge.width() / 13);
  paint_badge(painter, mark.badge, mark.index);
}

void paint_swatches(QPainter& painter, const ColourChange& change, const QRectF& area,
                    const QColor& ink) {
  const double width = 0.37 * area.width();
  painter.save();
  painter.setPen(QPen(QColor(ink.red(), ink.green(), ink.blue(), 110), 0.7));
  for (const auto& [colour, left] :
       {std::pair(change.from, area.left()), {change.to, area.right() - width}}) {
    painter.setBrush(QColor(colour.hex()));
    painter.drawRoundedRect(QRectF(left, area.top(), width, area.height()), width / 8, width / 8);
  }
  painter.restore();
  paint_becomes(painter, area.adjusted(width, 0, -width, 0), ink);
}

void paint_becomes(QPainter& painter, const QRectF& area, const QColor& ink) {
  const double half = std::min(4.5, 0.3 * area.width());
  const QPointF tip = area.center() + QPointF(half, 0);
  QPainterPath arrow(area.center() - QPointF(half, 0));
  arrow.lineTo(tip);
  arrow.moveTo(tip - 0.7 * QPointF(half, half));
  arrow.lineTo(tip);
  arrow.lineTo(tip - 0.7 * QPointF(half, -half));
  painter.strokePath(arrow, QPen(ink, 0.28 * half, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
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
  constexpr double kClear = 12;  // For the arrow's head.
  if (!mark.tip || !mark.plate.adjusted(-kClear, -kClear, kClear, kClear).contains(*mark.tip))
    return mark;
  // Above or below the tip: on the tail's side if it fits there, and else where there is more room.
  const double needed = mark.plate.height() + kClear;
  const double above = mark.tip->y() - cell.top();
  const double below = cell.bottom() - mark.tip->y();
  const bool up = std::min(above, below) >= needed ? mark.tail.y() <= mark.tip->y() : above > below;
  mark.plate.moveTop(mark.tip->y() + (up ? -needed : kClear));
  return mark;
}

void paint_annotation(QPainter& painter, const AnnotationMark& mark) {
  const Theme theme = theme_on(Qt::white);
  if (mark.tip) {
    const QPointF tip = *mark.tip;
    const bool off_plate = !mark.text.isEmpty() && !mark.plate.contains(mark.tail);
    const QPointF tail = off_plate ? mark.plate.center() : mark.tail;
    const double back = QLineF(tip, tail).angle();
    QPainterPath arrow(tail);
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
