#include "core/figure/readouts.h"

#include <cmath>

#include <QMap>
#include <QPainterPath>

#include "core/measure/summary.h"

namespace ads {
namespace {

std::vector<Measure> measures_under(Panel panel) {
  switch (panel) {
    case Panel::before:
      return {Measure::mse};
    case Panel::align:
      return {Measure::turn, Measure::s, Measure::t};
    case Panel::deform:
      return {Measure::d};
    case Panel::subtract:
      return {Measure::a};
    default:
      return {};
  }
}

// The mean distance of the keypoints from their partners, in source pixels as PCK takes it.
QString keypoint_detail(const Scene& scene, Stage stage) {
  const Warp warp = scene.comparison->warp_at(stage);
  double sum = 0;
  for (const Match& pair : scene.keypoints) sum += cv::norm(warp(pair.in_target) - pair.in_source);
  return QString("keypoints %1 px off").arg(sum / scene.keypoints.size(), 0, 'f', 1);
}

QString detail_under(const Scene& scene, Panel panel, const Measures& measures, bool keypoints) {
  QStringList parts;
  if (panel == Panel::align && measures.pose.mirrored) parts << "mirrored";
  if (panel == Panel::deform && measures.d_view > 0)
    parts << QString("%1% of d is viewpoint").arg(qRound(100 * *measures.d_view / *measures.d));
  if (keypoints && !scene.keypoints.empty() && panel <= Panel::deform) {
    parts << keypoint_detail(scene, kStages.at(static_cast<size_t>(panel)));
  }
  return parts.join(" · ");
}

// A share of `a` means nothing where `a` itself reads 0.
QString light_share(const Measures& measures) {
  constexpr double kLeastShown = 5e-5;
  if (!measures.a_light || measures.a < kLeastShown) return {};
  const int percent = qRound(100 * *measures.a_light / *measures.a);
  return percent >= 5 ? QString("%1% from lighting").arg(percent) : QString();
}

}  // namespace

Readout readout_of(const Scene& scene, Measure measure, Convention convention) {
  if (!scene.comparison) return {measure, {formatted(measure, std::nullopt)}};
  const Measures& measures = scene.comparison->measures[convention];
  // Only under `object` are sizes and directions those that the eye sees.
  const bool seen = convention == Convention::object || measure == Measure::turn;
  return {measure, reading_of(measures, measure),
          measure == Measure::a ? light_share(measures)
          : seen                ? pose_words(measures, measure)
                                : QString()};
}

Panel step_of(Measure measure) {
  if (measure == Measure::mse) return Panel::source;
  if (measure == Measure::d || measure == Measure::d_full || measure >= Measure::d_view)
    return Panel::deform;
  return measure == Measure::a || measure >= Measure::a_light ? Panel::subtract : Panel::align;
}

ColumnText column_text(const Scene& scene, Panel panel, Convention convention,
                       const Overlays& overlays) {
  const std::array<QString, kPanels.size()> subtitles{scene.source_name, "to the target’s pose",
                                                      "to its shape",    "the plain error",
                                                      "the error left",  scene.target_name};
  ColumnText text{panel_title(panel), subtitles.at(static_cast<size_t>(panel)), {}, {}};
  if (panel == Panel::subtract && overlays.match_light) text.subtitle = "in the same light";
  const Measures* measures = scene.comparison ? &scene.comparison->measures[convention] : nullptr;
  for (const Measure measure : measures_under(panel)) {
    text.readouts.push_back(readout_of(scene, measure, convention));
  }
  if (measures) text.detail = detail_under(scene, panel, *measures, overlays.keypoints);
  return text;
}

QString panel_title(Panel panel) {
  return std::array{"Source", "Align", "Deform", "Unaligned", "Subtract", "Target"}.at(
      static_cast<size_t>(panel));
}

QColor panel_colour(Panel panel, const Theme& theme) {
  return std::array{theme.ink, theme.pose, theme.shape, theme.ink, theme.appearance, theme.ink}.at(
      static_cast<size_t>(panel));
}

QString measure_symbol(Measure measure) {
  if (measure == Measure::theta) return "θ";
  return measure == Measure::mse ? "MSE" : measure_name(measure);
}

QString measure_label(Measure measure) {
  using enum Measure;
  static const QMap<Measure, QString> kWords{
      {s, "area "},     {sx, "width "},   {sy, "height "}, {theta, "rotation "}, {t, "shift "},
      {tx, "x shift "}, {ty, "y shift "}, {d, "shape "},   {a, "appearance "},   {mse, "plain "}};
  static const QMap<Measure, QString> kPlain{
      {d_full, "shape with proportions"},   {d_view, "shape from viewpoint"},
      {d_shape, "shape less viewpoint"},    {a_light, "appearance from light"},
      {a_surface, "appearance less light"}, {worst, "strongest flaw"}};
  return kPlain.value(measure, kWords.value(measure) + measure_symbol(measure));
}

QString readout_label(Measure measure, bool brief) {
  const QString label = measure_label(measure);
  return brief && label.endsWith(measure_symbol(measure)) ? measure_symbol(measure) : label;
}

void paint_measure_label(QPainter& painter, QPointF baseline, Measure measure, bool brief) {
  const QString label = readout_label(measure, brief);
  painter.drawText(baseline, label);
  const QString symbol = measure_symbol(measure);
  if (symbol.size() > 1) return;
  // Many fonts misplace a combining circumflex over a tall letter, so it is drawn.
  const QFontMetricsF metrics(painter.font());
  const double size = 0.17 * metrics.ascent();
  const QPointF foot =
      baseline + QPointF(metrics.horizontalAdvance(label) - metrics.horizontalAdvance(symbol) / 2,
                         metrics.tightBoundingRect(symbol).top() - 0.5 * size);
  QPainterPath hat(foot - QPointF(size, 0));
  hat.lineTo(foot - QPointF(0, size));
  hat.lineTo(foot + QPointF(size, 0));
  painter.strokePath(hat, QPen(painter.pen().color(), 0.45 * size, Qt::SolidLine, Qt::RoundCap));
}

QColor measure_colour(Measure measure, const Theme& theme) {
  return panel_colour(step_of(measure), theme);
}

QString stage_label(Stage stage) {
  return ByStage<const char*>{{"unaligned", "after Align", "after Deform"}}[stage];
}

QColor stage_colour(Stage stage, const Theme& theme) {
  return ByStage<QColor>{{theme.muted, theme.pose, theme.shape}}[stage];
}

}  // namespace ads
