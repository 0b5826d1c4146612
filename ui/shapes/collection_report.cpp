#include "ui/shapes/collection_report.h"

#include <QDir>

#include "core/figure/pdf_report.h"
#include "ui/plots/chart.h"
#include "ui/plots/shape_space_plot.h"
#include "ui/shapes/variation_figure.h"

namespace ads {
namespace {

constexpr size_t kSpecimensPictured = 8;
constexpr size_t kSetAsideNamed = 50;

std::vector<QStringList> groups_table(const ShapeCollection& collection, const Scales& scales) {
  const std::vector<double> sizes = scaled_sizes(collection, scales);
  std::vector<QStringList> table{{"Group", "Specimens",
                                  sizes_are_pixels(scales) ? "Mean size, px" : "Mean size",
                                  "Mean shape distance", "Mean appearance distance"}};
  const QStringList groups = collection.groups();
  for (const QString& group : groups) {
    const std::vector<size_t> members = collection.members(group);
    cv::Vec3d mean;
    for (const size_t i : members) {
      const Specimen& one = collection.specimens[i];
      mean +=
          cv::Vec3d(sizes[i], one.shape_distance, one.appearance_distance) / double(members.size());
    }
    table.push_back({groups.size() > 1 ? group_title(group) : "All",
                     QString::number(members.size()),
                     std::isnan(mean[0]) ? "a scale is missing" : QString::number(mean[0], 'g', 4),
                     formatted(Measure::d, mean[1]), formatted(Measure::a, mean[2])});
  }
  return table;
}

void add_specimen(PdfReport& report, const Runner& runner, const ShapeCollection& collection,
                  size_t index) {
  const Specimen& specimen = collection.specimens[index];
  const QString note =
      QString("Shape distance %1, appearance distance %2. %3")
          .arg(formatted(Measure::d, specimen.shape_distance),
               formatted(Measure::a, specimen.appearance_distance), specimen.fit.message);
  const PairSpec pair{.images = {collection.atlas->source().spec, {collection.path_of(specimen)}},
                      .method = collection.method};
  try {
    const LoadedPair images = runner.pipeline.load(pair);
    if (sha256_of_file(pair.images.target.path) != specimen.sha256)
      throw Error("Its image has changed since it was aligned.");
    report.add_case(specimen.image, scene_of(*runner.compare(pair, images)), note);
  } catch (const Error& error) {
    report.add_remark(specimen.image, note + ' ' + message_of(error));
  }
}

}  // namespace

std::function<void(const Runner&)> collection_report(
    const QString& path, const ShapeCollection& collection, const Scales& scales,
    const std::optional<PropagatedLandmarks>& landmarks, const FigureOptions& look) {
  check_report_path(path);
  std::vector<size_t> worst = collection.members();
  std::ranges::stable_sort(worst, std::greater(),
                           [&](size_t i) { return collection.specimens[i].shape_distance; });
  const size_t aside = collection.specimens.size() - worst.size();
  worst.resize(std::min(worst.size(), kSpecimensPictured));

  ReportSummary summary{QDir(QDir(collection.folder).absolutePath()).dirName(),
                        {collection_tally(collection)}};
  summary.lines << outlier_tally(collection);
  if (landmarks)
    summary.lines << landmark_tally(*landmarks, collection) << validation_tally(*landmarks);
  summary.lines.removeAll({});
  summary.lines += collection.warnings;
  summary.lines << QString("The %1 that lie furthest from the mean shape follow%2.")
                       .arg(worst.size())
                       .arg(aside == 0 ? QString()
                            : aside > kSetAsideNamed
                                ? QString(", and the first %1 set aside").arg(kSetAsideNamed)
                                : QString(", and then those set aside"));
  summary.table = groups_table(collection, scales);
  summary.pictures = {
      QImage::fromData(charts_file(FigureFormat::png, {shape_space_figure(collection)}))};

  return [=, &collection](const Runner& runner) {
    const MeanObject mean = mean_object(collection);
    ReportSummary whole = summary;
    whole.pictures.push_back(VariationFigure(mean, variation_maps(collection)).image());
    PdfReport report(whole, look);
    for (size_t done = 0; const size_t i : worst) {
      add_specimen(report, runner, collection, i);
      runner.progress.at("Writing the report", ++done, worst.size());
    }
    for (size_t named = 0; const Specimen& specimen : collection.specimens) {
      if (!specimen.reliable() && named++ < kSetAsideNamed)
        report.add_remark(specimen.image, "Set aside. " + specimen.fit.message);
    }
    report.write(path);
  };
}

}  // namespace ads
