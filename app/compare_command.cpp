#include <future>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/saved_result.h"
#include "core/figure/figure_file.h"
#include "core/image/image_file.h"
#include "core/measure/limits.h"
#include "core/measure/result_json.h"
#include "core/measure/summary.h"

namespace ads {
namespace {

QString report(const Comparison& comparison, Convention convention) {
  const Measures& measures = comparison.measures[convention];
  const auto shown = [&](std::initializer_list<Measure> which) {
    QStringList parts;
    for (const Measure measure : which) {
      parts << measure_name(measure) + ' ' + formatted(measure, value_of(measures, measure));
    }
    return parts.join("   ");
  };
  using enum Measure;
  return summary(comparison) + "\n\n" +
         table({{"Align", shown({turn, s, t}) + (measures.pose.mirrored ? "   mirrored" : "")},
                {"", shown({theta, sx, sy, shear, tx, ty})},
                {"Deform", shown({d, d_full})},
                {"Subtract", shown({a})},
                {"Unaligned", shown({mse})}},
               2) +
         QString("\n%1 (confidence %2)\n")
             .arg(status_text(comparison, convention),
                  QString::number(comparison.confidence, 'f', 2));
}

// The images are decoded while the engine loads, but a wrong path or size is refused before.
Comparison compare_files(const CommandLine& line, const QStringList& files) {
  const QString mask = line.text("source-mask");
  for (const QString& path : files) check_image(path);
  if (!mask.isEmpty()) check_image(mask);
  std::future<Inputs> inputs =
      std::async(std::launch::async, [&] { return read_inputs(files[0], files[1], mask); });
  const std::unique_ptr<Engine> engine = engine_on_console(line);
  return compare(*engine, inputs.get());
}

}  // namespace

int compare_command(const QStringList& arguments) {
  CommandLine line("compare SOURCE TARGET", "Measures how the objects in two images differ.");
  line.add("source-mask", "FILE", "Take the source's object from this mask");
  line.add("json", "", "Print the result as JSON");
  line.add("figure", "FILE", "Write the figure, as PNG, SVG or PDF");
  line.add("save", "DIR", "Write the result, the warped images, the mask and the flow");
  line.add("max", "d=0.02,a=0.01", "Exit with 1 beyond these limits, or if unreliable");
  line.add_engine_options();
  const QStringList files = line.parse(arguments, 2, 2);
  const Convention convention = line.convention();
  const std::vector<Limit> limits =
      line.has("max") ? parse_limits(line.all("max").join(',')) : std::vector<Limit>();
  if (line.has("figure")) check_figure_path(line.text("figure"));

  const Comparison comparison = compare_files(line, files);
  if (line.has("save")) save_result(line.text("save"), comparison, convention);
  if (line.has("figure")) write_figure(line.text("figure"), comparison, convention);
  if (line.has("json")) {
    print(to_json(comparison, convention));
  } else {
    print(report(comparison, convention));
    for (const Doubt doubt : comparison.doubts) tell(doubt_text(doubt));
  }

  if (limits.empty()) return kDone;
  QStringList faults = exceeded_limits(limits, comparison.measures[convention]);
  if (!comparison.reliable()) faults << "The result is unreliable, so it cannot meet --max.";
  for (const QString& fault : faults) tell(fault);
  return faults.isEmpty() ? kDone : kBeyondLimit;
}

}  // namespace ads
