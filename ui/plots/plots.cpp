#include "ui/plots/plots.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/evaluate/reliability.h"
#include "core/evaluate/steadiness.h"
#include "core/figure/readouts.h"
#include "core/measure/summary.h"
#include "ui/plots/class_style.h"

namespace ads {
namespace {

constexpr auto kNothingComputed = "No pair has been computed yet.";

Series styled(Series::Kind kind, const QString& name, size_t index, const Theme& theme) {
  const auto [colour, shape, hatched] = class_style(index, theme);
  return {kind, name, colour, {}, {}, shape, hatched};
}

// The last stage's line is the solid one.
int dashes_of(Stage stage) {
  return static_cast<int>(Stage::deformed) - static_cast<int>(stage);
}

// An empty series for each class that occurs among the plot's rows.
std::map<QString, Series> series_by_class(const PairList& list, const Plot& plot, Series::Kind kind,
                                          const Theme& theme) {
  const QStringList classes = classes_of(list);
  std::map<QString, Series> series;
  for (const RowMark& mark : plot.rows) {
    const QString& name = list.rows[mark.row].category;
    if (!series.contains(name)) series[name] = styled(kind, name, classes.indexOf(name), theme);
  }
  return series;
}

void add_classes(Plot& plot, const std::map<QString, Series>& series) {
  constexpr size_t kMostInLegend = 10;
  for (const auto& [name, one] : series) plot.series.push_back(one);
  if (series.size() > 1 && series.size() <= kMostInLegend) plot.legend = Plot::Legend::beside;
}

QString percentage(double share) {
  return QString::number(100 * share, 'f', 1);
}

// Within [0, 1]. On logarithmic axes the least value cannot be moved to 0.
QList<double> unit_scaled(const std::vector<double>& values, bool logarithmic) {
  const auto [least, most] = std::ranges::minmax(values);
  const double low = logarithmic ? 0 : least;
  QList<double> scaled;
  for (const double value : values) scaled << (most > low ? (value - low) / (most - low) : 0.5);
  return scaled;
}

QString with_correlation(const QString& name, const std::vector<double>& truth,
                         const std::vector<double>& values) {
  const std::optional<double> r = correlation(truth, values);
  return r ? QString("%1, r = %2").arg(name).arg(*r, 0, 'f', 2) : name;
}

}  // namespace

Plot error_left_plot(const Comparison* comparison, const Theme& theme) {
  Plot plot{.y_label = "error on the object", .placeholder = "The error left after each step"};
  if (!comparison || !comparison->error_left) return plot;
  const ByStage<double>& error = *comparison->error_left;
  for (const Stage stage : kStages) {
    const double place = plot.series.size();
    plot.series.push_back(
        {Series::Kind::bars, {}, stage_colour(stage, theme), {place}, {error[stage]}});
    plot.bar_names << stage_label(stage);
    plot.bar_values << formatted(Measure::a, error[stage]);
  }
  plot.y_range = {0, 1.25 * std::max(std::ranges::max(error.values), 1e-4)};
  plot.origin = provenance(*comparison) + (comparison->reliable() ? "" : " · unreliable");
  plot.corrected = comparison->alignment.corrected;
  return plot;
}

QStringList classes_of(const PairList& list) {
  std::set<QString> names;
  for (const PairRow& row : list.rows) names.insert(row.category);
  return {names.begin(), names.end()};
}

Plot ListPlots::with_origin(Plot plot) const {
  std::set<QString> engines;
  int pairs = 0;
  int unreliable = 0;
  int corrected = 0;
  for (const std::optional<PairResult>& result : results) {
    if (!result || !result->ok) continue;
    engines.insert(result->engine);
    ++pairs;
    unreliable += result->reliable ? 0 : 1;
    corrected += result->corrected ? 1 : 0;
  }
  QStringList parts(engines.begin(), engines.end());
  parts << convention_name(convention) + " convention"
        << QString("%1 of %2 pairs").arg(pairs).arg(results.size());
  if (unreliable > 0) parts << QString("%1 unreliable").arg(unreliable);
  if (corrected > 0) parts << QString("%1 corrected by hand").arg(corrected);
  if (!remark.isEmpty()) parts << remark;
  plot.origin = parts.join(" · ");
  plot.corrected = corrected > 0;
  return plot;
}

Axis ListPlots::axis(Measure measure) const {
  return {measure_label(measure), [&all = results, by = convention, measure](size_t row) {
            return all[row] ? value_of(*all[row], by, measure) : std::nullopt;
          }};
}

Plot ListPlots::histogram(const Axis& across) const {
  Plot plot{.x_label = across.label, .y_label = "pairs", .placeholder = kNothingComputed};
  for (size_t row = 0; row < results.size(); ++row) {
    if (const auto value = across.value(row)) plot.rows.push_back({row, *value});
  }
  if (plot.rows.empty()) return plot;

  const auto [least, most] = std::ranges::minmax(plot.rows, {}, &RowMark::x);
  const int bins = std::clamp(qRound(std::sqrt(plot.rows.size())), 8, 40);
  plot.bar_width = std::max(most.x - least.x, 1e-3) / bins;
  auto series = series_by_class(list, plot, Series::Kind::bars, theme);
  for (auto& [name, bars] : series) {
    for (int bin = 0; bin < bins; ++bin) bars.x << least.x + (bin + 0.5) * plot.bar_width;
    bars.y.fill(0, bins);
  }
  for (const RowMark& mark : plot.rows) {
    const int bin = std::min(static_cast<int>((mark.x - least.x) / plot.bar_width), bins - 1);
    ++series[list.rows[mark.row].category].y[bin];
  }
  add_classes(plot, series);
  return with_origin(std::move(plot));
}

Plot ListPlots::scatter(const Axis& across, const Axis& up) const {
  Plot plot{.x_label = across.label, .y_label = up.label, .placeholder = kNothingComputed};
  for (size_t row = 0; row < results.size(); ++row) {
    const std::optional<double> x = across.value(row);
    const std::optional<double> y = up.value(row);
    if (x && y) plot.rows.push_back({row, *x, y});
  }
  auto series = series_by_class(list, plot, Series::Kind::points, theme);
  for (const RowMark& mark : plot.rows) {
    Series& points = series[list.rows[mark.row].category];
    points.x << mark.x;
    points.y << *mark.y;
  }
  add_classes(plot, series);
  return with_origin(std::move(plot));
}

Plot ListPlots::pck_curves(PckLength length) const {
  constexpr int kSteps = 40;
  const std::array lengths{"α, of the keypoints’ box", "α, of the image", "α, of the object’s box"};
  const double quoted_alpha = list.quoted_alpha();
  const double largest_alpha = list.has_landmarks ? 0.08 : 0.2;
  Plot plot{.x_label = lengths.at(static_cast<size_t>(length)),
            .y_label = "PCK, %",
            .placeholder = kNothingComputed,
            .legend = Plot::Legend::bottom_right,
            .y_range = {{0, 102}}};
  std::vector<const KeypointErrors*> scored;
  for (const std::optional<PairResult>& result : results) {
    if (result && result->keypoints) scored.push_back(&*result->keypoints);
  }
  if (scored.empty()) return plot;
  const ByStage<QString> names{{"no alignment", "affine", "affine + TPS"}};
  for (const Stage stage : {Stage::deformed, Stage::aligned, Stage::unaligned}) {
    Series curve{Series::Kind::line, {}, stage_colour(stage, theme)};
    for (int step = 0; step <= kSteps; ++step) {
      const double alpha = largest_alpha * step / kSteps;
      double sum = 0;
      for (const KeypointErrors* errors : scored) sum += errors->pck(stage, alpha, length);
      curve.x << alpha;
      curve.y << 100 * sum / scored.size();
    }
    const double quoted = curve.y[qRound(kSteps * quoted_alpha / largest_alpha)];
    curve.name =
        QString("%1, %2 at %3").arg(names[stage], percentage(quoted / 100)).arg(quoted_alpha);
    curve.shape = dashes_of(stage);
    plot.series.push_back(curve);
  }
  return with_origin(std::move(plot));
}

Plot ListPlots::reliability_curve(PckLength length) const {
  Plot plot{.x_label = "confidence",
            .y_label = "pairs with PCK@0.1 ≥ 50, %",
            .placeholder = kNothingComputed,
            .legend = Plot::Legend::above,
            .y_range = {{-4, 104}}};
  const Reliability found = reliability_of(results, length);
  if (found.curve.empty()) return plot;
  Series bins{Series::Kind::points,
              QString("mean gap %1").arg(percentage(*found.calibration_error)), theme.shape};
  for (const ConfidenceBin& bin : found.curve) {
    bins.x << bin.mean_confidence;
    bins.y << 100 * *bin.good.share();
  }
  plot.series = {bins, {Series::Kind::line, "ideal", theme.rule, {0, 1}, {0, 100}}};
  return with_origin(std::move(plot));
}

Plot ListPlots::against_keypoints(Measure measure) const {
  Plot plot{.x_label = "the keypoints’ own " + measure_symbol(measure),
            .y_label = measure_label(measure),
            .placeholder = "No pair with four keypoints has been computed.",
            .legend = Plot::Legend::above};
  const Agreement found = shape_agreement(results, measure);
  if (found.rows.empty()) return plot;
  plot.series = {{Series::Kind::points,
                  with_correlation("ADS", found.truth, found.measured),
                  measure_colour(measure, theme),
                  {found.truth.begin(), found.truth.end()},
                  {found.measured.begin(), found.measured.end()}}};
  for (size_t i = 0; i < found.rows.size(); ++i) {
    plot.rows.push_back({found.rows[i], found.truth[i], found.measured[i]});
  }
  return with_origin(std::move(plot));
}

Plot ListPlots::retrials(Measure measure) const {
  Plot plot{.x_label = measure_label(measure),
            .y_label = "the same, compared again",
            .placeholder = "No pair was reliable, so none was compared again.",
            .legend = Plot::Legend::top_left};
  std::map<Retrial, Series> series;
  for (size_t row = 0; row < results.size(); ++row) {
    const std::optional<double> first = axis(measure).value(row);
    if (!first) continue;
    for (const RetrialResult& again : results[row]->retrials) {
      const std::optional<double> second = value_of(again.measures[convention], measure);
      if (!second) continue;
      const Series empty =
          styled(Series::Kind::points, retrial_name(again.retrial).replace('_', ' '),
                 static_cast<size_t>(again.retrial), theme);
      Series& points = series.try_emplace(again.retrial, empty).first->second;
      points.x << *first;
      points.y << *second;
    }
  }
  for (const auto& [retrial, points] : series) plot.series.push_back(points);
  return with_origin(std::move(plot));
}

Plot ListPlots::iou_curves() const {
  constexpr int kBins = 20;
  Plot plot{.x_label = "mask transfer IoU",
            .y_label = "pairs",
            .placeholder = kNothingComputed,
            .legend = Plot::Legend::top_left};
  const std::vector<ClassScore> scores = mask_iou_by_class(list, results);
  if (scores.empty()) return plot;
  for (const Stage stage : {Stage::deformed, Stage::aligned, Stage::unaligned}) {
    const QString name =
        QString("%1, mean %2").arg(stage_label(stage)).arg(scores[0].mean[stage], 0, 'f', 2);
    Series curve{Series::Kind::line, name, stage_colour(stage, theme), {}, QList<double>(kBins, 0)};
    for (int bin = 0; bin < kBins; ++bin) curve.x << (bin + 0.5) / kBins;
    for (size_t row = 0; row < results.size(); ++row) {
      if (!results[row] || !results[row]->mask_iou) continue;
      const double iou = (*results[row]->mask_iou)[stage];
      ++curve.y[std::min(static_cast<int>(iou * kBins), kBins - 1)];
      if (stage == Stage::deformed) plot.rows.push_back({row, iou});
    }
    curve.shape = dashes_of(stage);
    plot.series.push_back(curve);
  }
  return with_origin(std::move(plot));
}

Plot ListPlots::against_truth(Measure measure) const {
  Plot plot{.x_label = "true difference in " + measure_label(measure),
            .y_label = "measured, scaled to [0, 1]",
            .placeholder = "No pair with a true " + measure_name(measure) + " has been computed.",
            .legend = Plot::Legend::above,
            .log_log = measure == Measure::a};
  const Agreement found = agreement(list, results, measure, convention);
  if (found.rows.empty()) return plot;
  const QList<double> truth(found.truth.begin(), found.truth.end());
  const QList<double> measured = unit_scaled(found.measured, plot.log_log);
  plot.series = {
      {Series::Kind::points, with_correlation("plain MSE", found.truth, found.mse),
       blend(theme.paper, theme.ink, 0.35), truth, unit_scaled(found.mse, plot.log_log), 1},
      {Series::Kind::points, with_correlation("ADS", found.truth, found.measured),
       measure_colour(measure, theme), truth, measured}};
  for (qsizetype i = 0; i < truth.size(); ++i) {
    plot.rows.push_back({found.rows[i], truth[i], measured[i]});
  }
  return with_origin(std::move(plot));
}

}  // namespace ads
