#include <algorithm>

#include <QFileInfo>

#include "app/commands.h"
#include "app/console.h"
#include "app/console_run.h"
#include "app/outputs.h"
#include "core/analysis/inspection/inspection_csv.h"
#include "core/base/file_writer.h"
#include "core/base/files.h"
#include "core/base/protected_files.h"
#include "core/figure/figure_file.h"
#include "core/figure/inspection_report.h"
#include "core/figure/pdf_report.h"
#include "core/output/own_files.h"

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

// The CSV, to which each row is written as it comes, so that an interruption loses none.
class VerdictFile {
 public:
  explicit VerdictFile(const QString& path) : path_(path), file_(path) {
    if (path.isEmpty()) return;
    if (!(path == "-" ? file_.open(stdout, QIODevice::WriteOnly)
                      : file_.open(QIODevice::WriteOnly)))
      throw cannot_write(path, file_.errorString());
    append(inspection_header());
  }

  void append(const QByteArray& line) {
    if (file_.isOpen()) append_whole(file_, line, path_);
  }

 private:
  QString path_;
  QFile file_;
};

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

  const ConsoleRun run(line);
  const Inspector inspector(run.runner(), spec);
  for (const QString& warning : parts.warnings + inspector.warnings()) tell(warning);

  const bool draws = line.has("figures");
  const auto figure_key = [&](size_t i) {
    return inspector.key() + checksum_of_files({parts.paths.at(i)}) +
           QString(" %1 %2").arg(convention_name(convention)).arg(width);
  };
  const auto is_drawn = [&](size_t i) {
    return run.are_current({part_figure(line, parts.paths, i)}, figure_key(i));
  };
  // First, so that wherever this run ends, its figures lie beside no others.
  if (const QString folder = line.text("figures"); draws) {
    const auto stays = [&](const QString& name, size_t row) {
      return std::cmp_less(row, parts.paths.size()) &&
             folder + '/' + name == part_figure(line, parts.paths, row) && is_drawn(row);
    };
    put_away(folder, numbered_leftovers(folder, R"(-.*\.png)", stays), inputs);
  }
  keep_foreign_outputs(line, {"out", "report"});
  if (is_own_file(line.text("report"))) QFile::remove(line.text("report"));
  VerdictFile file(line.text("out"));

  std::vector<Judgement> judgements;
  run.runner().each(
      "Inspecting", parts.paths.size(),
      [&](size_t i) {
        if (!draws || is_drawn(i)) return inspector.judge(run.runner(), parts.paths.at(i));
        return inspector.judge(run.runner(), parts.paths.at(i),
                               [&, key = figure_key(i)](const Comparison& comparison) {
                                 write_figure(part_figure(line, parts.paths, i), comparison,
                                              convention, width);
                                 run.note_written({part_figure(line, parts.paths, i)}, key);
                               });
      },
      [&](size_t, const Judgement& judgement) {
        if (!judgement.score) tell(judgement.reason);
        file.append(inspection_line(judgement, spec.method, convention));
        judgements.push_back(judgement);
      });

  if (line.text("out") != "-") print(verdict_table(judgements));
  if (line.has("report"))
    write_inspection_report(line.text("report"), run.runner(), inspector, judgements, convention);
  const auto passed = std::ranges::count(judgements, Verdict::pass, &Judgement::verdict);
  return passed == std::ssize(judgements) ? kDone : kBeyondLimit;
}

}  // namespace ads
