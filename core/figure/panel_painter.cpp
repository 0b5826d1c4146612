#include "core/figure/panel_painter.h"

#include <algorithm>
#include <cmath>

#include <QPainterPath>

#include "core/base/parallel.h"
#include "core/image/image_file.h"

namespace ads {
namespace {

// Qt 6.4 reads past the end of a 24-bit image when it smooths one that ends within a pixel.
void draw_raster(QPainter& painter, const QRectF& area, const cv::Mat& pixels) {
  painter.drawImage(area, to_qimage(pixels).convertToFormat(QImage::Format_RGB32));
}

// Once zoomed in so far that a pixel is this wide, it is drawn as a square.
constexpr double kVisiblePixel = 4;
// In units of the screen.
constexpr double kLiveSplineStep = 6;
constexpr double kLiveOutlineStep = 3;
constexpr double kLiveGridStep = 10;
// In units of a figure.
constexpr double kPrintedOutlineStep = 1;
constexpr double kPrintedGridStep = 5;

// Dims what is not lit, and fades to `beyond` over one pixel at the picture's edge.
void shade(cv::Mat3b& raster, const PanelContent& content, const cv::Mat2f& points,
           const Affine& picture_from_raster, const QColor& beyond) {
  const cv::Mat1b lit =
      content.lit.empty() ? cv::Mat1b() : content.lit.sample(points, picture_from_raster.linear);
  const cv::Vec3f backdrop(beyond.red(), beyond.green(), beyond.blue());
  const cv::Vec3b plain = backdrop;
  const cv::Point2f last(content.picture.size().width - 1, content.picture.size().height - 1);
  const float steepness = 1 / picture_from_raster.mean_scale();
  in_parallel(raster.rows, [&](int y) {
    cv::Vec3b* row = raster[y];
    const cv::Vec2f* at = points[y];
    for (int x = 0; x < lit.cols; ++x) {
      if (lit(y, x) < 255) row[x] *= 0.35F + 0.65F / 255 * lit(y, x);
    }
    for (int x = 0, width = raster.cols; x < width; ++x) {
      const float depth =
          std::min(std::min(at[x][0], last.x - at[x][0]), std::min(at[x][1], last.y - at[x][1])) +
          0.5F;
      const float cover = 0.5F + depth * steepness;
      if (cover >= 1) continue;
      row[x] = cover <= 0 ? plain : cv::Vec3b(cv::Vec3f(row[x]) * cover + backdrop * (1 - cover));
    }
  });
}

void paint_picture(QPainter& painter, const PanelContent& content, const PanelPlacement& placement,
                   const Affine& frame_from_cell, const QRectF& visible, const QColor& beyond) {
  // On whole device pixels, so that it is not resampled a second time.
  const double density = placement.pixels_per_unit;
  const cv::Rect pixels(
      cv::Point(cvRound(visible.left() * density), cvRound(visible.top() * density)),
      cv::Point(cvRound(visible.right() * density), cvRound(visible.bottom() * density)));
  if (pixels.empty()) return;
  const cv::Rect2d area = transformed_box(scaling(1 / density, 1 / density), pixels);
  const Affine frame_from_raster = frame_from_cell * box_from_pixels(area, pixels.size());
  const Affine picture_from_raster = content.picture_from_frame.affine * frame_from_raster;

  const cv::Mat2f points =
      source_points(content.picture_from_frame, frame_from_raster, pixels.size(),
                    placement.live ? cvRound(kLiveSplineStep * density) : 2);
  const double shrink = picture_from_raster.mean_scale();
  const bool squares = placement.zoom.factor > 1 && shrink * kVisiblePixel < 1;
  cv::Mat3b raster = squares          ? content.picture.sample_nearest(points)
                     : placement.live ? content.picture.sample_quickly(points, shrink)
                                      : content.picture.sample(points, picture_from_raster.linear);
  shade(raster, content, points, picture_from_raster, beyond);
  draw_raster(painter, to_qt(area), raster);
}

void paint_keypoints(QPainter& painter, const std::vector<KeypointMark>& marks,
                     const Affine& cell_from_marks, const QRectF& visible) {
  for (size_t i = 0; i < marks.size(); ++i) {
    const QColor colour = series_colour(i).lighter(115);
    QPainterPath tie;
    add_clipped(tie, {marks[i].at, marks[i].partner}, cell_from_marks, visible);
    const QPointF partner = to_qt(cell_from_marks(marks[i].partner));
    if (visible.contains(partner)) tie.addEllipse(partner, 2, 2);
    stroke_with_halo(painter, tie, colour, 1.3);

    const QPointF at = to_qt(cell_from_marks(marks[i].at));
    if (!visible.contains(at)) continue;
    painter.setPen(QPen(Qt::white, 1));
    painter.setBrush(colour);
    painter.drawEllipse(at, 3.2, 3.2);
  }
}

// With points at least `step` apart in the cell, since a stroke costs by its segments.
QPainterPath path_of(const std::vector<Polyline>& lines, const Affine& cell_from_lines,
                     const QRectF& visible, double step) {
  const double least = step / cell_from_lines.mean_scale();
  QPainterPath path;
  for (const Polyline& line : lines) {
    Polyline kept;
    for (const Point& p : line) {
      if (kept.empty() || &p == &line.back() || cv::norm(p - kept.back()) >= least)
        kept.push_back(p);
    }
    add_clipped(path, kept, cell_from_lines, visible);
  }
  return path;
}

// A hairline over its shadow. Qt draws hairlines many times faster than wider lines.
void stroke_hairline(QPainter& painter, const QPainterPath& path, double density) {
  painter.strokePath(path.translated(1 / density, 1 / density), QPen(QColor(0, 0, 0, 70), 0));
  painter.strokePath(path, QPen(QColor(255, 255, 255, density > 1 ? 190 : 140), 0));
}

// The stretch of from + t·(to − from) within `box`, as a range of t; empty if first > second.
std::pair<double, double> within(QPointF from, QPointF to, const QRectF& box) {
  std::pair range(0.0, 1.0);
  const auto narrow = [&](double start, double end, double low, double high) {
    if (start == end) {
      if (start < low || start > high) range.first = 2;
      return;
    }
    const double a = (low - start) / (end - start);
    const double b = (high - start) / (end - start);
    range = {std::max(range.first, std::min(a, b)), std::min(range.second, std::max(a, b))};
  };
  narrow(from.x(), to.x(), box.left(), box.right());
  narrow(from.y(), to.y(), box.top(), box.bottom());
  return range;
}

// `weight` scales their heads.
QPainterPath arrows_path(const std::vector<std::pair<Point, Point>>& arrows,
                         const Affine& cell_from_arrows, const QRectF& visible, double weight) {
  QPainterPath path;
  for (const auto& [from, to] : arrows) {
    const Point tail = cell_from_arrows(from);
    const Point tip = cell_from_arrows(to);
    const double length = cv::norm(tail - tip);
    const Point back = (tail - tip) / length * std::min(0.6 * length, 4.5 * weight);
    const Point aside(-0.55 * back.y, 0.55 * back.x);
    add_clipped(path, {tail, tip}, {}, visible);
    add_clipped(path, {tip + back + aside, tip, tip + back - aside}, {}, visible);
  }
  return path;
}

}  // namespace

void add_clipped(QPainterPath& path, const Polyline& line, const Affine& cell_from_line,
                 const QRectF& box) {
  bool joined = false;
  for (size_t i = 1; i < line.size(); ++i) {
    const QPointF from = to_qt(cell_from_line(line[i - 1]));
    const QPointF to = to_qt(cell_from_line(line[i]));
    const auto [enter, leave] = within(from, to, box);
    if (enter < leave) {
      if (!joined) path.moveTo(from + enter * (to - from));
      path.lineTo(from + leave * (to - from));
    }
    joined = enter < leave && leave == 1;
  }
}

void stroke_with_halo(QPainter& painter, const QPainterPath& path, const QColor& colour,
                      double width) {
  if (path.isEmpty()) return;
  const QColor halo(0, 0, 0, colour.alpha() * 2 / 5);
  painter.strokePath(path, QPen(halo, width + std::min(1.1, 1.3 * width), Qt::SolidLine,
                                Qt::FlatCap, Qt::RoundJoin));
  painter.strokePath(path, QPen(colour, width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
}

void paint_panel(QPainter& painter, const PanelContent& content, const PanelPlacement& placement,
                 const Theme& theme) {
  if (placement.live) painter.fillRect(placement.cell, theme.well);
  if (content.picture.empty() || placement.cell.isEmpty()) return;
  const Affine placed = cell_from_frame(placement.cell, content.frame, placement.zoom);
  const QRectF visible = to_qt(transformed_box(placed, content.frame)) & placement.cell;

  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  paint_picture(painter, content, placement, placed.inverse(), visible,
                blend(theme.well, theme.ink, 0.09));
  // A small printed picture gets finer lines.
  const double weight = placement.live ? 1 : std::clamp(placement.cell.width() / 170, 0.55, 1.0);
  const auto stroke = [&](const std::vector<Polyline>& lines, const QColor& colour, double width) {
    stroke_with_halo(
        painter,
        path_of(lines, placed, visible, placement.live ? kLiveOutlineStep : kPrintedOutlineStep),
        colour, width * weight);
  };
  if (placement.live) {
    stroke_hairline(painter, path_of(content.grid, placed, visible, kLiveGridStep),
                    placement.pixels_per_unit);
  } else {
    stroke_with_halo(painter, path_of(content.grid, placed, visible, kPrintedGridStep),
                     QColor(255, 255, 255, 120), 0.55 * weight);
  }
  stroke(content.mask_outline, Qt::white, 1.1);
  stroke(content.target_outline, kTargetOutline, 1.2);
  const QPainterPath arrows = arrows_path(content.arrows, placed, visible, weight);
  painter.strokePath(arrows, QPen(QColor(0, 0, 0, 190), 2.8 * weight, Qt::SolidLine, Qt::RoundCap));
  painter.strokePath(arrows, QPen(Qt::white, 1.3 * weight, Qt::SolidLine, Qt::RoundCap));
  paint_keypoints(painter, content.keypoints, placed, visible);
  painter.restore();
}

void paint_colour_bar(QPainter& painter, const ColourScale& scale, const QRectF& area,
                      const Theme& theme) {
  constexpr double kThickness = 7;
  const auto [low, high] = scale.end_labels();
  const QFontMetricsF metrics(painter.font());
  QRectF bar = area.adjusted(metrics.horizontalAdvance(low + ' '), 0,
                             -metrics.horizontalAdvance(' ' + high), 0);
  bar.setTop(area.center().y() - kThickness / 2);
  bar.setHeight(kThickness);
  if (bar.width() <= 0) return;
  cv::Mat1f ramp(8, 256);
  for (int x = 0; x < ramp.cols; ++x)
    ramp.col(x) = std::lerp(scale.bottom(), scale.top, x / (ramp.cols - 1.0));
  draw_raster(painter, bar, scale.colours(ramp));
  painter.setPen(theme.muted);
  painter.drawText(area, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, low);
  painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, high);
}

}  // namespace ads
