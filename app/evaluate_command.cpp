#include <QJsonArray>

#include "app/commands.h"
#include "app/console.h"
#include "app/console_run.h"
#include "app/list_input.h"
#include "app/outputs.h"
#include "app/score_report.h"
#include "core/base/files.h"
#include "core/base/sampling.h"
#include "core/evaluate/evaluation_csv.h"
#include "core/evaluate/trial.h"
#include "core/figure/figure_file.h"
#include "core/formats/pascal_set.h"
#include "ui/plots/report.h"

namespace ads {
namespace {

// What an evaluation is asked to do.
struct Protocol {
  std::vector<size_t> rows;
  TruthGiven given;
  std::vector<Retrial> retrials;
  Convention convention;
  Method method;
  int figure_width;
};

void add_evaluate_options(CommandLine& line) {
  add_list_options(line);
  line.add("same-side", "", "Keep only SPair-71k's pairs that are seen from one side");
  line.add("sample", "N", "Compare only N pairs, evenly spaced");
  line.add("use-boxes", "", "Give the engine the set's true boxes");
  line.add("use-hull", "", "Give the engine the hull of the source's keypoints, as its mask");
  line.add("steadiness", "", "Also compare reliable pairs saved again, and moved by a pixel");
  line.add("swap", "", "Also compare reliable pairs the other way round");
  line.add("pck-length", "box|image|object",
           "Take L from the source's keypoints, size or true box (default: as the set does)");
  line.add("set", "NAME=VALUE", "Change one of dino's own options; it may be given more than once");
  line.add("json", "", "Print the scores as JSON");
  line.add("plots", "FILE", "Write the plots, as PNG, SVG or PDF");
  line.add("out", "F.csv", "Write a row for each pair; - is standard output");
  line.add("figures", "DIR", "Write each pair's figure to DIR/<row>.png");
  line.add_figure_width_option();
  line.add_engine_options();
}

// Before the long work, so that no run ends in a mistake that could be seen at its start.
void check_truth(const PairList& list, const Protocol& protocol) {
  const auto lacks = [&](const QString& what) {
    return Error(QString("“%1” has no %2").arg(list.origin, what));
  };
  if (list.truth == Truth::none && !list.has_true_differences && protocol.retrials.empty()) {
    throw lacks(
        "keypoints, outlines or true differences to score against. `ads batch` measures its "
        "pairs.");
  }
  if (protocol.rows.empty()) throw lacks("pairs that are marked as seen from the same side.");
  if (protocol.given.hull && list.truth != Truth::keypoints)
    throw lacks("keypoints for --use-hull.");
  if (!protocol.given.boxes && list.pck_length != PckLength::object) return;
  for (const size_t row : protocol.rows) {
    if (list.rows[row].true_source_box && list.rows[row].true_target_box) continue;
    throw lacks(QString("true boxes in row %1, for %2.")
                    .arg(row + 1)
                    .arg(protocol.given.boxes ? "--use-boxes" : "--pck-length object"));
  }
}

Protocol protocol_of(const CommandLine& line, const PairList& list) {
  Protocol protocol{{},
                    {line.has("use-boxes"), line.has("use-hull")},
                    {},
                    line.convention(),
                    line.method(),
                    line.figure_width({"figures", "plots"})};
  for (size_t row = 0; row < list.rows.size(); ++row) {
    if (!line.has("same-side") || list.rows[row].same_side == true) protocol.rows.push_back(row);
  }
  protocol.rows = evenly_spaced(protocol.rows, line.integer("sample", INT_MAX, 1, INT_MAX));
  if (line.has("set") && line.engine_name() != "dino") throw line.mistake("--set is for dino.");
  if (line.has("steadiness")) protocol.retrials = {Retrial::saved_again, Retrial::moved};
  if (line.has("swap")) protocol.retrials.push_back(Retrial::swapped);
  check_truth(list, protocol);
  return protocol;
}

void check_outputs(const CommandLine& line, const PairList& list, const Protocol& protocol) {
  const ProtectedFiles inputs = files_read(list, line);
  if (line.has("plots")) check_figure_path(line.text("plots"));
  inputs.check(line.text("plots"));
  if (line.has("figures")) {
    for (const size_t row : protocol.rows)
      check_chosen_output(figure_of_row(line.text("figures"), row), inputs);
    make_folder(line.text("figures"));
  }
  if (line.text("out") == "-" && line.has("json")) {
    throw line.mistake("--json and --out - cannot share standard output.");
  }
  if (line.has("out") && line.text("out") != "-") inputs.prepare(line.text("out"));
}

PairResult evaluate_row(const Runner& runner, const PairList& list, size_t row,
                        const Protocol& protocol, const QString& figures) {
  const PairSpec pair = pair_of(list, row, protocol.method);
  const auto draw = [&](const Comparison& comparison) {
    write_figure(figure_of_row(figures, row), comparison, protocol.convention,
                 protocol.figure_width);
  };
  if (!protocol.given.boxes && !protocol.given.hull && protocol.retrials.empty())
    return runner.result(list, row, pair, figures.isEmpty() ? Runner::Use() : draw);

  std::shared_ptr<const Comparison> comparison;
  PairResult result;
  try {
    runner.with_images(pair, {}, [&](const LoadedPair& images) {
      const Trial trial{images, list.rows[row], protocol.method};
      comparison = run_trial(runner, trial, protocol.given);
      result = result_of(*comparison, list, row);
      for (const Retrial retrial : result.reliable ? protocol.retrials : std::vector<Retrial>()) {
        const auto again = run_trial(runner, altered(trial, retrial), protocol.given);
        result.retrials.push_back({retrial, again->reliable(), again->measures});
      }
    });
  } catch (const std::exception& error) {
    return failed_result(message_of(error));
  }
  if (!figures.isEmpty()) draw(*comparison);
  return result;
}

// Which pairs were compared, and what the engine was told.
ScoreReport report_protocol(const CommandLine& line, const PairList& list,
                            const Protocol& protocol) {
  QStringList lines;
  if (!list.title.isEmpty()) lines << list.title + '.';
  if (line.has("same-side") || protocol.rows.size() < list.rows.size()) {
    lines << QString("%1 of its %2 pairs%3%4.")
                 .arg(protocol.rows.size())
                 .arg(list.rows.size())
                 .arg(line.has("same-side") ? ", seen from the same side" : "",
                      line.has("sample") ? ", evenly spaced" : "");
  }
  if (protocol.given.boxes) lines << "Ground truth reached the engine: both objects' true boxes.";
  if (protocol.given.hull) {
    lines << "Ground truth reached the engine: the hull of the source's keypoints, as its mask.";
  }
  const qint64 reviewed = std::ranges::count_if(
      protocol.rows, [&](size_t row) { return list.rows[row].corrections != nullptr; });
  if (line.has("review")) lines << review_statement(line, reviewed, std::ssize(protocol.rows));
  if (line.has("set")) lines << "Options were changed: " + line.all("set").join(", ") + '.';
  lines << "";
  return {lines.join('\n'),
          {{"version", 1},
           {"list", list.origin},
           {"set", list.title.isEmpty() ? QJsonValue() : list.title},
           {"rows", static_cast<qint64>(list.rows.size())},
           {"same_side_only", line.has("same-side")},
           {"use_boxes", protocol.given.boxes},
           {"use_hull", protocol.given.hull},
           {"review", line.has("review") ? line.text("review") : QJsonValue()},
           {"corrected", reviewed},
           {"engine", line.engine_name()},
           {"settings", QJsonArray::fromStringList(line.all("set"))},
           {"quality", quality_name(line.method().quality_given())},
           {"pose", pose_name(line.method().pose)},
           {"object", line.method().assumptions.object_name()},
           {"no_mirror", line.method().assumptions.no_mirror},
           {"convention", convention_name(protocol.convention)}}};
}

// The same in a few words, for the plots.
QString conditions(const CommandLine& line, const PairList& list) {
  QStringList parts;
  if (!list.title.isEmpty()) parts << list.title;
  if (line.has("same-side")) parts << "same side";
  if (line.has("use-boxes")) parts << "true boxes given";
  if (line.has("use-hull")) parts << "keypoints’ hull given";
  return parts.join(" · ");
}

}  // namespace

int evaluate_command(const QStringList& arguments) {
  CommandLine line(
      "evaluate LIST|FOLDER|F.tps|SOURCES TARGETS",
      "Scores the results against the list's keypoints, outlines or true differences.");
  add_evaluate_options(line);
  const QStringList paths = line.parse(arguments, 1, 2);
  const auto length = static_cast<PckLength>(line.choice("pck-length", pck_length_names()));
  PairList list = list_from(paths, line);
  if (list.truth == Truth::none && lies_in_pascal_set(list)) add_pascal_truth(list);
  if (line.has("pck-length")) list.pck_length = length;
  const Protocol protocol = protocol_of(line, list);
  check_outputs(line, list, protocol);

  PairResults results(list.rows.size());
  ConsoleRun run(line, line.all("set"));
  const QString figures = line.text("figures");
  run.compare_rows(
      protocol.rows,
      [&](size_t row) { return evaluate_row(run.runner(), list, row, protocol, figures); },
      [&](size_t row, const PairResult& result) { results[row] = result; });
  if (run.failed().size() == protocol.rows.size()) return run.status(protocol.rows.size());

  ScoreReport report = report_protocol(line, list, protocol);
  report.json["failed"] = static_cast<qint64>(run.failed().size());
  add_scores(report, line.engine_name(), list, results, protocol.retrials, protocol.convention);
  if (line.has("json")) {
    print(report.json);
  } else if (line.text("out") == "-") {
    print(evaluation_csv(list, results, protocol.retrials, protocol.convention));
    tell(report.text.trimmed());
  } else {
    print(report.text);
  }
  keep_foreign_outputs(line, {"out", "plots"});
  if (line.has("figures")) {
    const auto drawn = [&](size_t row) {
      return row < results.size() && results[row] && results[row]->ok;
    };
    put_away_figures(line.text("figures"), drawn, files_read(list, line));
  }
  if (line.has("out") && line.text("out") != "-") {
    write_file(line.text("out"),
               evaluation_csv(list, results, protocol.retrials, protocol.convention));
  }
  if (line.has("plots")) {
    write_plots(line.text("plots"), list, results, protocol.convention, list.pck_length,
                conditions(line, list),
                line.has("figure-width") ? std::optional(protocol.figure_width) : std::nullopt);
  }
  return run.status(protocol.rows.size());
}

}  // namespace ads
