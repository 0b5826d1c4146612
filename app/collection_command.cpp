#include <ranges>

#include <QFileInfo>

#include "app/commands.h"
#include "app/console.h"
#include "app/console_run.h"
#include "app/outputs.h"
#include "core/analysis/atlas/example_check.h"
#include "core/analysis/atlas/specimen_index.h"
#include "core/analysis/atlas/template_file.h"
#include "core/analysis/atlas/tps_examples.h"
#include "core/base/files.h"
#include "core/figure/pdf_report.h"
#include "ui/plots/collection_export.h"
#include "ui/shapes/collection_report.h"

namespace ads {
namespace {

std::optional<double> given_scale(const CommandLine& line) {
  if (!line.has("scale")) return std::nullopt;
  const double scale = line.text("scale").toDouble();
  if (scale > 0 && std::isfinite(scale)) return scale;
  throw line.mistake("--scale takes the length of a pixel, such as 0.005, not “" +
                     line.text("scale") + "”.");
}

// The template is made from these points, so it cannot show afterwards that they are misread.
ShownRegion region_of_first_example(const QString& folder, const LandmarkSet& set,
                                    const Method& method) {
  const LandmarkExample& example = set.examples.front();
  const QString path = path_of_example(folder, example);
  if (example.imported) {
    const QString fault = check_example(read_image_file(path, method.white), example.points, {},
                                        set.scale_of(example))
                              .fault;
    if (!fault.isEmpty()) throw Error(unsuited_example(example, fault));
  }
  return {path, example.points};
}

QString collection_summary(const ShapeCollection& collection) {
  QString text = collection_tally(collection) + '\n';
  QStringList shares;
  for (const ShapeComponent& component : collection.components | std::views::take(3)) {
    shares << QString::asprintf("%.0f%%", 100 * component.share);
  }
  if (!shares.isEmpty()) text += "Variance of the first components: " + shares.join(", ") + ".\n";
  return text;
}

}  // namespace

int collection_command(const QStringList& arguments) {
  CommandLine line("collection FOLDER --out DIR",
                   "Finds the mean shape and the shape space of a folder of specimens, and carries "
                   "landmarks to all of them. Subfolders are groups.");
  line.add("out", "DIR", "Write the tables and pictures to this folder");
  line.add("landmarks", "F.tps", "Carry the landmarks that one or more images have in this file");
  line.add("within-landmarks", "", "Measure only what the landmarks enclose, such as a face");
  line.add("template", "F", "Measure against an earlier run's template.ads-template");
  line.add("scale", "UNITS_PER_PIXEL", "Give sizes in these units, whatever F.tps says");
  line.add("report", "F.pdf",
           "Write a report: a summary, then the specimens furthest from the mean");
  line.add_engine_options();
  const QString folder = as_stored(line.parse(arguments, 1, 1).front());
  if (!line.has("out")) throw line.mistake("--out is missing.");
  if (!QFileInfo(folder).isDir()) throw cannot_read(folder, "it is not a folder");
  const QString out = line.text("out");
  const std::optional<double> scale = given_scale(line);
  const Method method = line.method();
  if (method.pose != PoseModel::affine) {
    throw line.mistake(
        "A collection's shape is what a similarity leaves, so --pose perspective cannot apply.");
  }
  if (line.has("template") && line.has("within-landmarks"))
    throw line.mistake(
        "--within-landmarks cannot go with --template, which says what is measured.");

  LandmarkSet set = read_landmark_set(folder);
  if (line.has("landmarks")) set = with_tps_examples(set, line.text("landmarks"), folder);
  for (const QString& warning : set.warnings) tell(warning);
  CollectionSpec spec{folder, method};
  if (line.has("template")) spec.model = read_template(line.text("template"));
  if (line.has("within-landmarks")) {
    if (set.examples.empty()) throw line.mistake("--within-landmarks needs --landmarks.");
    spec.region = region_of_first_example(folder, set, method);
  }
  if (line.has("report")) {
    check_report_path(line.text("report"));
    ProtectedFiles({line.text("landmarks"), line.text("template")}).prepare(line.text("report"));
  }
  prepare_collection_export(out, set.count() > 0, line.text("landmarks"));

  const ConsoleRun run(line);
  const ShapeCollection collection = make_collection(run.runner(), spec);
  for (const QString& warning : collection.warnings) tell(warning);
  for (const Specimen& specimen : collection.specimens) {
    if (!specimen.reliable()) {
      tell(QString("“%1” is set aside. %2").arg(specimen.image, specimen.fit.message));
    }
  }
  std::optional<PropagatedLandmarks> landmarks;
  if (set.count() > 0) {
    landmarks = propagate_landmarks(run.runner(), collection, set);
    for (const QString& warning : landmarks->warnings) tell(warning);
  }
  const Scales scales = scales_of(collection, set, scale);
  for (const QString& warning : scale ? QStringList() : scale_warnings(collection, set))
    tell(warning);
  const auto write = collection_export(out, collection, set, scales, landmarks);
  tell_put_away(out, write(run.runner()));
  if (line.has("report")) {
    keep_foreign_outputs(line, {"report"});
    collection_report(line.text("report"), collection, scales, landmarks,
                      {.convention = line.convention()})(run.runner());
  }
  print(collection_summary(collection) +
        (landmarks ? landmark_tally(*landmarks, collection) + '\n' : ""));
  return kDone;
}

}  // namespace ads
