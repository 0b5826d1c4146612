#include "core/figure/inspection_figure.h"

#include <algorithm>
#include <cmath>

#include <QFileInfo>
#include <QPainterPath>

#include <opencv2/imgproc.hpp>

#include "core/figure/canvas.h"
#include "core/figure/lettering.h"
#include "core/figure/marks.h"
#include "core/figure/panel_painter.h"
#include "core/image/image_file.h"
#include "core/image/resample.h"

namespace ads {
namespace {

constexpr double kSheetMargin = 5;
constexpr double kSheetGap = 6;
// In scores, so that one colour means the same for every part.
constexpr ColourScale kScoreScale{ColourScale::Quantity::squared_error, 2};

// So many that the smallest text is 6.2 pt, and no more than suit a slide.
double units_across(int width) {
  return std::min(760.0, 72.0 * width / kFigureDpi / 0.52);
}

QImage painted_sheet(int width, double height, const std::function<void(QPainter&)>& paint) {
  const double scale = width / units_across(width);
  QImage image = blank_sheet({width, qRound(height * scale)}, kFigureDpi);
  QPainter painter(&image);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing |
                         QPainter::SmoothPixmapTransform);
  painter.scale(scale, scale);
  painter.setFont(figure_font(Lettering::kSmallest));
  paint(painter);
  painter.end();
  return image;
}

// The part shows through, so that a place on the map can be recognised.
cv::Mat3b coloured_map(const PartPictures& pictures) {
  cv::Mat3b grey;
  cv::transform(resized(pictures.part, pictures.map.size()), grey, cv::Matx33f::all(1.0F / 3));
  cv::Mat3b picture;
  cv::addWeighted(kScoreScale.colours(pictures.map), 0.8, grey, 0.2, 0, picture);
  cv::Mat3b(grey * 0.25 + cv::Scalar::all(150)).copyTo(picture, ~pictures.judged);
  return picture;
}

// Gives where the picture's pixels went.
Affine paint_fitted(QPainter& painter, const cv::Mat3b& picture, const QRectF& cell) {
  const QSizeF size = QSizeF(picture.cols, picture.rows).scaled(cell.size(), Qt::KeepAspectRatio);
  const QRectF area(cell.topLeft(), size);
  const int longest = qCeil(painter.transform().m11() * std::max(size.width(), size.height()));
  painter.drawImage(area, to_qimage(resized(picture, reduced(picture.size(), longest))));
  return box_from_pixels({area.x(), area.y(), area.width(), area.height()}, picture.size());
}

void paint_failing(QPainter& painter, const cv::Mat1f& map, const Affine& cell_from_map,
                   const QRectF& cell) {
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(map > 1, contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  QPainterPath path;
  for (std::vector<cv::Point>& contour : contours) {
    contour.push_back(contour.front());
    add_clipped(path, {contour.begin(), contour.end()}, cell_from_map, cell);
  }
  stroke_with_halo(painter, path, Qt::white, 0.8);
}

void paint_numbered(QPainter& painter, const std::vector<Finding>& findings,
                    const Affine& cell_from_part, const QRectF& cell) {
  constexpr double kBadge = Lettering::kLine - 2;
  for (size_t i = 0; i < findings.size(); ++i) {
    const QRectF box =
        to_qt(transformed_box(cell_from_part, cv::Rect2d(findings[i].box))).adjusted(-2, -2, 2, 2);
    const QPointF corner(std::max(cell.left(), box.left() - 0.8 * kBadge),
                         std::max(cell.top(), box.top() - 0.8 * kBadge));
    const QPolygonF corners(box);
    FindingMark mark{i, {{}}, box, {corner, QSizeF(kBadge, kBadge)}};
    for (const QPointF& p : corners) mark.outline[0].push_back(from_qt(p));
    paint_finding(painter, mark, cell);
  }
}

}  // namespace

QString score_text(const Judgement& judgement) {
  return judgement.score ? QString::number(*judgement.score, 'f', 2) : "–";
}

QString verdict_sentence(const Judgement& judgement) {
  const QString& reason = judgement.reason;
  const QString why = reason.isEmpty() ? "" : ' ' + reason + (reason.endsWith('.') ? "" : ".");
  if (judgement.verdict == Verdict::unsure) return "Unsure." + why;
  return (judgement.verdict == Verdict::pass ? "Passes, at " : "Fails, at ") +
         score_text(judgement) + " times the limit." + why;
}

QColor Theme::* verdict_colour(Verdict verdict) {
  return std::array{&Theme::pose, &Theme::error, &Theme::warning}.at(static_cast<size_t>(verdict));
}

QImage verdict_figure(const Inspected& part, int most_findings, int width, bool headed) {
  constexpr double kTallest = 1.6;
  const Judgement& judgement = part.judgement;
  const PartPictures& pictures = part.pictures;
  const Theme theme = theme_on(Qt::white);
  const double room = units_across(width) - 2 * kSheetMargin;
  const double column = (room - 2 * kSheetGap) / 3;
  const auto left = [&](int i) { return kSheetMargin + i * (column + kSheetGap); };

  Lettering words;
  double y = kSheetMargin;
  if (headed) {
    y += 4 + words.paragraph({kSheetMargin, y, room}, verdict_sentence(judgement),
                             theme.*verdict_colour(judgement.verdict), 14, QFont::DemiBold);
  }
  const std::array<QString, 3> titles{"Nearest good part", "This part", "What was judged"};
  double heading = 0;
  for (int i = 0; i < 3; ++i) {
    heading = std::max(heading, words.paragraph({left(i), y, column}, titles.at(i), theme.ink,
                                                Lettering::kSmallest, QFont::DemiBold));
  }
  const double top = y + heading + 2;
  const double tall = column * std::min(kTallest, 1 / pictures.part.size().aspectRatio());
  const auto cell = [&](int i) { return QRectF(left(i), top, column, tall); };
  y = top + tall + 4;

  std::vector<Finding> findings = judgement.findings;
  findings.resize(std::min<size_t>(findings.size(), most_findings));
  const QRectF bar(left(2), y, column, Lettering::kLine);
  y += std::max(words.findings({kSheetMargin, y, 2 * column}, findings),
                bar.height() + words.paragraph({left(2), bar.bottom(), column},
                                               "Score; above 1 is outlined", theme.muted));
  y += 3 + words.paragraph({kSheetMargin, y + 3, room},
                           QString("%1 · nearest: %2 · limit %3 · reference %4")
                               .arg(QFileInfo(judgement.image).fileName(), judgement.nearest,
                                    QString::number(judgement.limit, 'f', 2), judgement.reference),
                           theme.muted);

  return painted_sheet(width, y + kSheetMargin, [&](QPainter& painter) {
    paint_colour_bar(painter, kScoreScale, bar, theme);
    words.paint(painter);
    paint_fitted(painter, pictures.nearest, cell(0));
    paint_numbered(painter, findings, paint_fitted(painter, pictures.part, cell(1)), cell(1));
    paint_failing(painter, pictures.map, paint_fitted(painter, coloured_map(pictures), cell(2)),
                  cell(2));
  });
}

QImage escape_plot(const EscapeCheck& check, int width) {
  const Theme theme = theme_on(Qt::white);
  const double room = units_across(width) - 2 * kSheetMargin;
  Lettering words;
  double y = kSheetMargin;
  y += words.paragraph({kSheetMargin, y, room}, check.sentence(), theme.ink, 14, QFont::DemiBold);
  if (!check.faulty.empty())
    y += words.paragraph({kSheetMargin, y, room}, "Faulty parts that escape", theme.error);
  if (!check.good.empty()) {
    y += words.paragraph({kSheetMargin, y, room}, "Good parts that fail, each with itself left out",
                         theme.pose);
  }
  const QRectF plot(46, y + 22, room - 54, 170);
  const double end = std::max(2.0, std::ceil(1.25 * check.rows.back().limit));
  const auto at = [&](double limit, double share) {
    return QPointF(plot.left() + plot.width() * std::min(limit, end) / end,
                   plot.bottom() - plot.height() * share);
  };
  // A step at each anomaly, from `share` at a limit of 0 to its complement.
  const auto steps = [&](std::vector<double> anomalies, double share) {
    std::ranges::sort(anomalies);
    const double step = (1 - 2 * share) / static_cast<double>(anomalies.size());
    QPolygonF line{at(0, share)};
    for (const double anomaly : anomalies) {
      if (anomaly > end) break;
      line << at(anomaly, share) << at(anomaly, share + step);
      share += step;
    }
    return line << at(end, share);
  };

  return painted_sheet(width, plot.bottom() + 40, [&](QPainter& painter) {
    const auto label = [&](QPointF middle, const QString& text) {
      painter.drawText(QRectF(middle - QPointF(60, 8), QSizeF(120, 16)), Qt::AlignCenter, text);
    };
    for (int i = 0; i <= 4; ++i) {
      painter.setPen(QPen(theme.rule, 0.6));
      painter.drawLine(at(0, i / 4.0), at(end, i / 4.0));
      painter.setPen(theme.muted);
      label(at(0, i / 4.0) - QPointF(22, 0), QString("%1%").arg(25 * i));
      label(at(end * i / 4, 0) + QPointF(0, 11), QString::number(end * i / 4));
    }
    label(at(end / 2, 0) + QPointF(0, 27), "Limit");
    painter.setPen(QPen(theme.ink, 0.8, Qt::DashLine));
    painter.drawLine(at(check.limit, 0), at(check.limit, 1));
    label(at(check.limit, 1) - QPointF(0, 9), "in use");
    painter.setPen(QPen(theme.pose, 1.6));
    if (!check.good.empty()) painter.drawPolyline(steps(check.good, 1));
    painter.setPen(QPen(theme.error, 1.6));
    if (!check.faulty.empty()) painter.drawPolyline(steps(check.faulty, 0));
    words.paint(painter);
  });
}

}  // namespace ads
