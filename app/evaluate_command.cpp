#include "app/commands.h"
#include "app/console.h"
#include "app/list_run.h"
#include "app/score_report.h"
#include "core/base/files.h"
#include "core/figure/figure_file.h"
#include "ui/plots/report.h"

namespace ads {

int evaluate_command(const QStringList& arguments) {
  CommandLine line(
      "evaluate LIST|FOLDER",
      "Scores the results against the list's keypoints, outlines or true differences.");
  add_root_option(line);
  line.add("json", "", "Print the scores as JSON");
  line.add("plots", "FILE", "Write the plots, as PNG, SVG or PDF");
  line.add("pck-length", "box|image", "Take L from the source's keypoints (default) or its size");
  line.add_engine_options();
  const QString path = line.parse(arguments, 1, 1)[0];
  const Convention convention = line.convention();
  const auto length = static_cast<PckLength>(line.choice("pck-length", {"box", "image"}));
  if (line.has("plots")) check_figure_path(line.text("plots"));
  const PairList list = open_list(path, line);
  if (list.truth == Truth::none && !list.has_true_differences) {
    throw Error(QString("“%1” has no keypoints, outlines or true differences to score against. "
                        "`ads batch` measures its pairs.")
                    .arg(path));
  }

  const PairResults results = run_list(*engine_on_console(line), list,
                                       [&list](size_t row) { return read_inputs(list, row); });
  const auto failed = static_cast<qint64>(count_failed(results));
  const qint64 compared = std::ssize(results) - failed;
  if (compared == 0) return list_status(failed, results.size());
  const qint64 reliable =
      std::ranges::count_if(results, [](const auto& result) { return result->reliable; });

  ScoreReport report = report_scores(list, results, convention, length);
  if (line.has("json")) {
    report.json["version"] = 1;
    report.json["list"] = path;
    report.json["engine"] = line.engine_name();
    report.json["convention"] = convention_name(convention);
    report.json["pairs"] = compared;
    report.json["failed"] = failed;
    report.json["reliable"] = reliable;
    print(report.json);
  } else {
    print(QString("%1 pairs compared with %2; %3 called reliable.\n")
              .arg(compared)
              .arg(line.engine_name())
              .arg(reliable) +
          report.text);
  }
  if (line.has("plots")) write_plots(line.text("plots"), list, results, convention, length);
  return list_status(failed, results.size());
}

}  // namespace ads
