#include <future>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/outputs.h"
#include "app/saved_result.h"
#include "core/base/parallel.h"
#include "core/base/protected_files.h"
#include "core/document/document.h"
#include "core/figure/animation.h"
#include "core/figure/figure_file.h"
#include "core/image/image_file.h"
#include "core/measure/limits.h"
#include "core/measure/result_json.h"
#include "core/measure/summary.h"
#include "core/pipeline/pipeline.h"

namespace ads {
namespace {

QString findings_table(const std::vector<Finding>& findings) {
  std::vector<QStringList> rows;
  rows.reserve(findings.size());
  for (const Finding& finding : findings) {
    const cv::Rect& box = finding.box;
    rows.push_back({QString::number(rows.size() + 1), finding.text,
                    QString::asprintf("at %d,%d,%d,%d", box.x, box.y, box.width, box.height),
                    "strength " + formatted(Measure::worst, finding.strength)});
  }
  return rows.empty() ? QString() : '\n' + table(rows, 4);
}

QString report(const Comparison& comparison, Convention convention) {
  const Measures& measures = comparison.measures[convention];
  const auto shown = [&](std::initializer_list<Measure> which) {
    QStringList parts;
    for (const Measure measure : which) {
      parts << measure_name(measure) + ' ' + reading_of(measures, measure).text();
    }
    return parts.join("   ");
  };
  using enum Measure;
  return summary(comparison) + "\n\n" +
         table({{"Align", shown({turn, s, t}) + (measures.pose.mirrored ? "   mirrored" : "")},
                {"", shown({theta, sx, sy, shear, tx, ty})},
                {"Deform", shown({d, d_view, d_shape, d_full})},
                {"Subtract", shown({a, a_light, a_surface, worst})},
                {"Unaligned", shown({mse})}},
               2) +
         findings_table(comparison.findings) +
         QString("\n%1 (confidence %2)\n")
             .arg(status_text(comparison, convention),
                  QString::number(comparison.confidence, 'f', 2));
}

// A result, and how to present it.
struct Presented {
  std::shared_ptr<const Comparison> comparison;
  FigureOptions look;
  Annotations annotations = {};
  FindingEdits finding_edits = {};
};

void check_outputs_spare(const CommandLine& line, const QStringList& inputs) {
  const ProtectedFiles files(inputs);
  files.check(line.text("figure"));
  files.check(line.text("animation"));
  if (!line.has("save")) return;
  for (const QString& path : saved_files(line.text("save"))) check_chosen_output(path, files);
}

// The images are decoded while the engine loads, but a wrong path or size is refused before.
Presented compare_images(const CommandLine& line, const QStringList& files) {
  const PairSpec pair = line.pair(files[0], files[1]);
  for (const QString& path : files_of(pair.images)) {
    if (!path.isEmpty()) check_image(path);
  }
  check_outputs_spare(line, files_of(pair.images));
  Pipeline pipeline;
  std::future<LoadedPair> images =
      std::async(std::launch::async, [&] { return pipeline.load(pair); });
  const std::unique_ptr<Engine> engine = engine_on_console(line);
  return {pipeline.run(pair, images.get(), only(*engine)), {}};
}

Presented compare_saved(const CommandLine& line, const QString& path) {
  for (const QString& option :
       object_option_names() +
           QStringList{"mask-label", "engine", "quality", "object", "no-mirror"}) {
    if (line.has(option)) {
      throw line.mistake("--" + option + " cannot change the result that a comparison has saved.");
    }
  }
  limit_threads(line.runtime().threads);
  Document document = read_document(path);
  if (line.has("pose")) document.pair.method.pose = line.method().pose;
  if (line.has("findings")) document.pair.method.findings = line.method().findings;
  if (line.has("white")) document.pair.method.white = line.white();
  check_outputs_spare(line, files_of(document.pair.images) << path);
  for (const Side side : kSides) {
    const InputState state = input_state(document, side);
    if (state == InputState::unchanged) continue;
    throw Error(input_complaint(path, document, side, state) +
                "\nPut that image back, or open the comparison in the window and save it again.");
  }
  const auto no_engine = [&](const QString&) -> Engine& {
    throw Error(QString("“%1” holds no result for its images. Open it in the window, and save it "
                        "once the result is there.")
                    .arg(path));
  };
  Presented presented{
      Pipeline().run(document.pair, no_engine), {}, document.annotations, document.finding_edits};
  presented.look.convention = document.convention;
  presented.look.overlays = document.overlays;
  return presented;
}

}  // namespace

int compare_command(const QStringList& arguments) {
  CommandLine line("compare SOURCE TARGET | FILE.ads",
                   "Measures how the objects in two images differ, or gives a saved comparison.");
  line.add_object_options();
  line.add("json", "", "Print the result as JSON");
  line.add("figure", "FILE", "Write the figure, as PNG, SVG or PDF");
  line.add_figure_width_option();
  line.add("animation", "F.gif", "Write the morph from the source to the target");
  line.add("save", "DIR", "Write the result, the warped images, the mask and the flow");
  line.add("max", "d=0.02,a=0.01", "Exit with 1 beyond these limits, or if unreliable");
  line.add_findings_option();
  line.add_engine_options();
  const QStringList files = line.parse(arguments, 1, 2);
  const bool saved = files.size() == 1;
  if (saved && !is_document_path(files[0])) throw line.mistake("An argument is missing.");
  const Convention asked = line.convention();
  const std::vector<Limit> limits =
      line.has("max") ? parse_limits(line.all("max").join(',')) : std::vector<Limit>();
  if (line.has("figure")) check_figure_path(line.text("figure"));
  if (line.has("animation")) check_animation_path(line.text("animation"));
  const int width = line.figure_width({"figure"});

  auto [result, look, annotations, finding_edits] =
      saved ? compare_saved(line, files[0]) : compare_images(line, files);
  if (line.has("convention")) look.convention = asked;
  const Comparison& comparison = *result;
  const Convention convention = look.convention;
  if (line.has("save")) save_result(line.text("save"), comparison, convention);
  if (line.has("figure") || line.has("animation")) {
    Scene scene = scene_of(comparison, finding_edits);
    scene.annotations = annotations;
    look.width = width;
    keep_foreign_outputs(line, {"figure", "animation"});
    if (line.has("figure")) write_figure(line.text("figure"), {scene}, look);
    if (line.has("animation")) write_animation(line.text("animation"), scene, look);
  }
  if (line.has("json")) {
    print(to_json(comparison, convention));
  } else {
    print(report(*edited(result, finding_edits), convention));
    if (!finding_edits.empty()) tell("The findings are as they were edited in the window.");
    for (const QString& warning : comparison.warnings()) tell(warning);
  }

  if (limits.empty()) return kDone;
  QStringList faults = exceeded_limits(limits, comparison.measures[convention]);
  if (!comparison.reliable()) faults << "The result is unreliable, so it cannot meet --max.";
  for (const QString& fault : faults) tell(fault);
  return faults.isEmpty() ? kDone : kBeyondLimit;
}

}  // namespace ads
