#include <algorithm>

#include <QFileInfo>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/outputs.h"
#include "core/analysis/inspection/inspection_csv.h"
#include "core/base/files.h"
#include "core/base/in_order.h"
#include "core/base/protected_files.h"
#include "core/figure/figure_file.h"
#include "core/figure/inspection_report.h"
#include "core/figure/pdf_report.h"

namespace ads {
namespace {

double false_alarm_rate(const CommandLine& line) {
  if (!line.has("false-alarms")) return InspectionSpec().false_alarms;
  const double rate = line.text("false-alarms").toDouble();
  if (rate > 0 && rate <= 0.5) return rate;
  throw line.mistake("--false-alarms takes a share above 0 and up to 0.5, such as 0.05, not “" +
                     line.text("false-alarms") + "”.");
}

// Numbered as the rows are, since parts in two folders may share a name.
QString part_figure(const CommandLine& line, const QStringList& parts, size_t i) {
  return QString("%1/%2-%3.png")
      .arg(line.text("figures"), QString::number(i + 1), QFileInfo(parts.at(i)).completeBaseName());
}

void check_inspection_outputs(const CommandLine& line, const QStringList& parts,
                              const ProtectedFiles& inputs) {
  if (line.has("report")) check_report_path(line.text("report"));
  for (const QString& path : {line.text("out"), line.text("report")}) {
    if (!path.isEmpty() && path != "-") inputs.prepare(path);
  }
  if (line.has("report") && QFileInfo(line.text("report")).absoluteFilePath() ==
                                QFileInfo(line.text("out")).absoluteFilePath())
    throw line.mistake("--out and --report name one file.");
  if (!line.has("figures")) return;
  for (qsizetype i = 0; i < parts.size(); ++i)
    check_chosen_output(part_figure(line, parts, i), inputs);
  make_folder(line.text("figures"));
}

QString verdict_table(std::vector<Judgement> judgements) {
  std::ranges::stable_sort(judgements, is_worse);
  std::vector<QStringList> rows{{"verdict", "score", "image", "reason"}};
  for (const Judgement& judgement : judgements) {
    rows.push_back({verdict_name(judgement.verdict), score_text(judgement), judgement.image,
                    judgement.reason});
  }
  return table(rows, 4) + '\n' + tally_text(judgements) + '\n';
}

}  // namespace

int inspect_command(const QStringList& arguments) {
  CommandLine line("inspect PARTS... --good FOLDER --out F.csv",
                   "Judges parts, which are images or folders of them, against good ones.");
  line.add("good", "FOLDER", "Learn from the good parts in this folder");
  line.add("out", "F.csv", "Write a row for each part; - is standard output");
  line.add("figures", "DIR", "Write each part's figure to DIR/<row>-<name>.png");
  line.add_figure_width_option();
  line.add("report", "F.pdf", "Write a summary, and then figures of the worst parts");
  line.add("false-alarms", "0.05", "Let this share of good parts fail (default: 0.05)");
  line.add_findings_option();
  line.add_engine_options();
  const QStringList paths = line.parse(arguments, 1, INT_MAX);
  if (!line.has("good")) throw line.mistake("--good is missing.");
  if (!QFileInfo(as_stored(line.text("good"))).isDir())
    throw cannot_read(line.text("good"), "it is not a folder");
  const InspectionSpec spec{as_stored(line.text("good")), false_alarm_rate(line), line.method()};
  const Convention convention = line.convention();
  const int width = line.figure_width({"figures"});
  const ImageFolder parts = parts_at(paths);
  const ProtectedFiles inputs(parts.paths + parts_at({line.text("good")}).paths);
  check_inspection_outputs(line, parts.paths, inputs);

  const std::unique_ptr<Engine> engine = engine_on_console(line);
  const Inspector inspector(*engine, spec, progress_on_console());
  for (const QString& warning : parts.warnings + inspector.warnings()) tell(warning);

  std::vector<Judgement> judgements;
  std::vector<QString> figures(parts.paths.size());  // The name of each part's, if it has one.
  {
    const Progress progress = progress_on_console();
    in_order_on_one_core_each(
        parts.paths.size(),
        [&](size_t i) {
          const auto [judgement, comparison] = inspector.inspect(parts.paths.at(i));
          if (comparison && line.has("figures")) {
            const QString path = part_figure(line, parts.paths, i);
            write_figure(path, *comparison, convention, width);
            figures[i] = QFileInfo(path).fileName();
          }
          return judgement;
        },
        [&](size_t i, const Judgement& judgement) {
          progress.at("Inspecting", i + 1, parts.paths.size());
          if (!judgement.score) tell(judgement.reason);
          judgements.push_back(judgement);
        });
  }

  if (const QString folder = line.text("figures"); line.has("figures")) {
    const auto drawn = [&](const QString& name, size_t row) {
      return row < figures.size() && figures[row] == name;
    };
    put_away(folder, numbered_leftovers(folder, R"(-.*\.png)", drawn), inputs);
  }
  keep_foreign_outputs(line, {"out", "report"});
  const QByteArray csv = inspection_csv(judgements, spec.method, convention);
  if (line.has("out") && line.text("out") != "-") write_file(line.text("out"), csv);
  print(line.text("out") == "-" ? QString::fromUtf8(csv) : verdict_table(judgements));
  if (line.has("report")) {
    write_inspection_report(line.text("report"), inspector, spec, judgements, convention,
                            progress_on_console());
  }
  const auto passed = std::ranges::count(judgements, Verdict::pass, &Judgement::verdict);
  return passed == std::ssize(judgements) ? kDone : kBeyondLimit;
}

}  // namespace ads
