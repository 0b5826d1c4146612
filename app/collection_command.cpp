#include <ranges>

#include <QDir>

#include "app/commands.h"
#include "app/console.h"
#include "app/console_run.h"
#include "app/outputs.h"
#include "core/analysis/atlas/imported_examples.h"
#include "core/analysis/atlas/object_choice.h"
#include "core/analysis/atlas/template_file.h"
#include "core/base/files.h"
#include "core/figure/pdf_report.h"
#include "ui/shapes/collection_export.h"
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

// What the options say of the object. It is checked before any engine is made.
struct ObjectOptions {
  ImageSpec image;
  Prompt prompt = {};
};

ObjectOptions object_options(const CommandLine& line, const QString& folder) {
  const bool points_at = line.has("box") || line.has("point");
  if (line.has("object-in") != (points_at || line.has("mask")))
    throw line.mistake("--object-in names the image for --box, --point or --mask; give both.");
  if (points_at && line.has("mask")) throw line.mistake("--mask cannot go with --box or --point.");
  QStringList choices{"--object-in", "--within-landmarks", "--template"};
  choices.removeIf([&](const QString& name) { return !line.has(name.mid(2)); });
  if (choices.size() > 1) {
    throw line.mistake(
        QString("%1 cannot go with %2, which says what is measured.").arg(choices[0], choices[1]));
  }
  ObjectOptions options{
      {.path = as_stored(line.text("object-in")),
       .mask = {.path = line.text("mask"), .label = line.mask_label(line.has("mask"))}}};
  if (!line.has("object-in")) return options;
  if (const QString within = as_stored(QDir(folder).filePath(options.image.path));
      !QFileInfo::exists(options.image.path) && QFileInfo::exists(within))
    options.image.path = within;
  check_image(options.image.path);
  try {
    options.prompt = parse_prompt(Side::source, line.text("box"), {});
    for (const QString& point : line.all("point")) {
      std::ranges::copy(parse_prompt(Side::source, {}, point).clicks,
                        std::back_inserter(options.prompt.clicks));
    }
  } catch (const Error& error) {
    throw line.mistake(
        "Cannot choose the object: " + message_of(error).replace("the source ", "the ") + '.');
  }
  return options;
}

QString collection_summary(const ShapeCollection& collection,
                           const std::optional<PropagatedLandmarks>& landmarks) {
  QStringList lines{collection_tally(collection), outlier_tally(collection)};
  QStringList shares;
  for (const ShapeComponent& component : collection.components | std::views::take(3)) {
    shares << QString::asprintf("%.0f%%", 100 * component.share);
  }
  if (!shares.isEmpty()) lines << "Variance of the first components: " + shares.join(", ") + '.';
  if (landmarks) {
    lines << landmark_tally(*landmarks, collection) << validation_tally(*landmarks)
          << next_examples_text(collection, *landmarks);
  }
  lines.removeAll({});
  return lines.join('\n') + '\n';
}

}  // namespace

int collection_command(const QStringList& arguments) {
  CommandLine line("collection FOLDER --out DIR",
                   "Finds the mean shape and the shape space of a folder of specimens, and carries "
                   "landmarks to all of them. Subfolders are groups.");
  line.add("out", "DIR", "Write the tables and pictures to this folder");
  line.add("landmarks", "F",
           "Carry the landmarks of a TPS file, a table of x and y, or StereoMorph's files");
  line.add("object-in", "IMAGE",
           "Choose the object in this image, for all, by one of these three:");
  line.add("box", "X,Y,W,H", "The object within this box of pixels");
  line.add("point", "X,Y", "That at this pixel; more points add parts");
  line.add("mask", "FILE", "That of this mask");
  line.add_mask_label_option();
  line.add("within-landmarks", "", "Measure only what the landmarks enclose, such as a face");
  line.add("template", "F", "Measure against an earlier run's template.ads-template");
  line.add("scale", "UNITS_PER_PIXEL",
           "Give sizes in these units, whatever the landmarks' file says");
  line.add("aligned", "", "Write every specimen in the mean shape too, with its mask");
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
  const ObjectOptions object = object_options(line, folder);

  LandmarkSet set = read_landmark_set(folder);
  if (line.has("landmarks")) set = with_imported_examples(set, line.text("landmarks"), folder);
  for (const QString& warning : set.warnings) tell(warning);
  CollectionSpec spec{folder, method};
  if (line.has("template")) spec.model = read_template(line.text("template"));
  if (line.has("within-landmarks")) {
    if (set.examples.empty()) throw line.mistake("--within-landmarks needs --landmarks.");
    spec.region = region_within_landmarks(folder, set, method.white);
  }
  if (line.has("report")) {
    check_report_path(line.text("report"));
    ProtectedFiles(
        {line.text("landmarks"), line.text("template"), object.image.path, line.text("mask")})
        .prepare(line.text("report"));
  }
  prepare_collection_export(out, set.count() > 0, line.text("landmarks"));

  const ConsoleRun run(line);
  QStringList warnings;
  if (line.has("object-in")) {
    spec.region = region_pointed_at(run.runner(), object.image, object.prompt, method, warnings);
  } else if (!spec.region && !spec.model) {
    spec.region = region_meant(run.runner(), spec, set, warnings);
  }
  const ShapeCollection collection = make_collection(run.runner(), spec);
  for (const QString& warning : warnings + collection.warnings) tell(warning);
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
  const auto write =
      collection_export(out, collection, set, scales, landmarks, line.has("aligned"));
  tell_put_away(out, write(run.runner()));
  if (line.has("report")) {
    keep_foreign_outputs(line, {"report"});
    collection_report(line.text("report"), collection, scales, landmarks,
                      {.convention = line.convention()})(run.runner());
  }
  print(collection_summary(collection, landmarks));
  return kDone;
}

}  // namespace ads
