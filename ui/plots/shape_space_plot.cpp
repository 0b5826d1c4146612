#include "ui/plots/shape_space_plot.h"

#include "core/figure/shape_pictures.h"
#include "ui/plots/chart.h"
#include "ui/plots/class_style.h"

namespace ads {

QString group_title(const QString& group) {
  return group.isEmpty() ? "Top folder" : group;
}

Plot shape_space_plot(const ShapeCollection& collection, const Theme& theme, size_t across,
                      size_t up) {
  const std::vector<ShapeComponent>& components = collection.components;
  const auto label = [&](size_t c) {
    if (c >= components.size()) return QString();
    return QString(collection.of_landmarks ? "Landmarks’ component %1 (%2%)" : "Component %1 (%2%)")
        .arg(c + 1)
        .arg(100 * components[c].share, 0, 'f', 0);
  };
  Plot plot{.x_label = label(across),
            .y_label = label(up),
            .placeholder = "The specimens do not differ in shape.",
            .origin = "Engine: " + collection.method.engine};
  plot.equal_scales = true;
  if (components.empty()) return plot;

  const QStringList groups = collection.groups();
  if (groups.size() > 1) plot.legend = Plot::Legend::beside;
  for (const QString& group : groups) {
    const ClassStyle style = class_style(plot.series.size(), theme);
    Series series{.kind = Series::Kind::points,
                  .name = group_title(group),
                  .colour = style.colour,
                  .shape = style.shape};
    for (const size_t i : collection.members(group)) {
      const std::vector<double>& scores = collection.specimens[i].scores;
      if (scores.empty()) continue;
      series.x << (across < scores.size() ? scores[across] : 0);
      series.y << (up < scores.size() ? scores[up] : 0);
      plot.rows.push_back({i, series.x.back(), series.y.back()});
    }
    plot.series.push_back(series);
  }
  return plot;
}

Plot shape_space_figure(const ShapeCollection& collection, size_t across, size_t up) {
  constexpr int kDeviations = 3;
  const MeanObject mean = mean_object(collection);
  const auto ends = [&](size_t c) {
    QList<QImage> pictures;
    for (const int sign : {-1, 1}) {
      if (c >= collection.components.size()) break;
      pictures << picture_against_mean(bent_mean(collection, c, sign * kDeviations), mean);
    }
    return pictures;
  };
  Plot plot = shape_space_plot(collection, theme_on(Qt::white), across, up);
  plot.x_ends = ends(across);
  plot.y_ends = ends(up);
  plot.origin.prepend(
      QString("Shapes at ±%1 standard deviations, with the mean dashed. ").arg(kDeviations));
  return plot;
}

void write_shape_space(const QString& path, const ShapeCollection& collection, size_t across,
                       size_t up) {
  write_charts(path, {shape_space_figure(collection, across, up)});
}

}  // namespace ads
