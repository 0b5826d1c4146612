#include <algorithm>
#include <cmath>
#include <map>

#include <QFileInfo>

#include "app/commands.h"
#include "app/console.h"
#include "app/console_run.h"
#include "app/outputs.h"
#include "app/part_files.h"
#include "core/analysis/inspection/inspection_csv.h"
#include "core/base/file_writer.h"
#include "core/base/files.h"
#include "core/figure/inspection_report.h"
#include "core/figure/pdf_report.h"
#include "core/output/own_files.h"

namespace ads {
namespace {

QStringList inspection_outputs() {
  return {"out", "report", "plots", "save-reference"};
}

CommandLine& with_inspection_options(CommandLine& line) {
  line.add("good", "FOLDER", "Learn from the good parts in this folder");
  line.add("reference", "F", "Or judge by what --save-reference wrote");
  line.add("save-reference", "F", "Write what was learnt, and the limit, as one file");
  line.add("region", "MASK", "Judge only what this mask covers");
  line.add("ignore", "MASK", "Never judge what this mask covers");
  line.add("drawn-on", "IMAGE", "The good part that those masks were drawn on");
  line.add("false-alarms", "0.05", "Let this share of good parts fail (default: 0.05)");
  line.add("limit", "X", "Or set the limit by hand; it is about 1 by default");
  line.add("faulty", "FOLDER", "Say how many of these faulty parts would escape, at each limit");
  line.add("plots", "F.png", "Plot that");
  line.add("out", "F.csv", "Write a row for each part; - is standard output");
  line.add("figures", "DIR", "Write each part's figure to DIR/<row>-<name>.png");
  line.add_figure_width_option();
  line.add("maps", "DIR", "Write each part's map, the mask of what fails, and all its findings");
  line.add("report", "F.pdf", "Write a summary, and then figures of the worst parts");
  line.add_findings_option();
  line.add_engine_options();
  return line;
}

void check_inspection_options(const CommandLine& line, bool has_parts) {
  const auto refuse_both = [&](const QString& one, const QString& other) {
    if (line.has(one) && line.has(other))
      throw line.mistake(QString("--%1 and --%2 do not go together.").arg(one, other));
  };
  if (!line.has("good") && !line.has("reference"))
    throw line.mistake("--good is missing, or --reference in its place.");
  if (!has_parts && !line.has("save-reference") && !line.has("faulty"))
    throw line.mistake("There are no parts to judge.");
  for (const char* learnt : {"good", "region", "ignore", "drawn-on"})
    refuse_both("reference", learnt);
  refuse_both("limit", "false-alarms");
  if (line.has("drawn-on") && !line.has("region") && !line.has("ignore"))
    throw line.mistake("--drawn-on needs --region or --ignore.");
  if (line.has("plots") && !line.has("faulty")) throw line.mistake("--plots needs --faulty.");
  if (line.has("good") && !QFileInfo(as_stored(line.text("good"))).isDir())
    throw cannot_read(line.text("good"), "it is not a folder");
}

// None where neither option is given.
std::optional<LimitChoice> limit_given(const CommandLine& line) {
  if (line.has("limit")) {
    const double limit = line.text("limit").toDouble();
    if (limit >= 1e-9 && std::isfinite(limit)) return LimitChoice{.by_hand = limit};
    throw line.mistake("--limit takes a number above 0, such as 1.2, not “" + line.text("limit") +
                       "”.");
  }
  if (!line.has("false-alarms")) return {};
  const double rate = line.text("false-alarms").toDouble();
  if (rate >= 1e-9 && rate <= 0.5) return LimitChoice{rate};
  throw line.mistake("--false-alarms takes a share above 0 and up to 0.5, such as 0.05, not “" +
                     line.text("false-alarms") + "”.");
}

// The limit holds only for parts that are aligned as the good ones were.
Inspector saved_inspector(CommandLine& line) {
  Inspector inspector(as_stored(line.text("reference")));
  const Method& learnt = inspector.method();
  const Method given = line.method();
  for (const auto& [option, same] :
       {std::pair("engine", given.engine == learnt.engine),
        {"quality", given.quality == learnt.quality},
        {"pose", given.pose == learnt.pose},
        {"white", given.white.value == learnt.white.value},
        {"object", given.assumptions.whole_picture == learnt.assumptions.whole_picture},
        {"no-mirror", given.assumptions.no_mirror == learnt.assumptions.no_mirror}}) {
    if (line.has(option) && !same)
      throw line.mistake(QString("The reference was learnt with another --%1.").arg(option));
  }
  line.assume_engine(learnt.engine);
  inspector.set_most_findings(given.findings);
  return inspector;
}

InspectionSpec spec_given(const CommandLine& line, qsizetype good_parts) {
  const auto path = [&](const QString& option) { return as_stored(line.text(option)); };
  const Regions regions{{path("drawn-on")}, {path("region")}, {path("ignore")}};
  if (!regions.empty() && regions.drawn_on.empty() && good_parts > 1)
    throw line.mistake("--drawn-on is missing: the good part that the masks were drawn on.");
  return {path("good"), line.method(), regions};
}

void check_inspection_outputs(const CommandLine& line, const ProtectedFiles& inputs) {
  if (line.has("report")) check_report_path(line.text("report"));
  if (line.has("plots") && !line.text("plots").endsWith(".png", Qt::CaseInsensitive))
    throw cannot_write(line.text("plots"), "the plot’s name must end in .png");
  std::map<QString, QString> named;
  for (const QString& option : inspection_outputs()) {
    const QString path = line.text(option);
    if (path.isEmpty() || (path == "-" && option == "out")) continue;
    inputs.prepare(path);
    if (const auto [other, is_new] = named.emplace(QFileInfo(path).absoluteFilePath(), option);
        !is_new)
      throw line.mistake(QString("--%1 and --%2 name one file.").arg(other->second, option));
  }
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

EscapeCheck check_faulty(const Runner& runner, const Inspector& inspector,
                         const QStringList& paths) {
  std::vector<Judgement> judgements;
  runner.each(
      "Checking the faulty parts", paths.size(),
      [&](size_t i) { return inspector.judge(runner, paths.at(i)); },
      [&](size_t, const Judgement& judgement) {
        if (judgement.verdict == Verdict::unsure) tell(judgement.image + ": " + judgement.reason);
        judgements.push_back(judgement);
      });
  return check_escapes(inspector, judgements);
}

QString escape_text(const EscapeCheck& check) {
  QString text = check.sentence() + '\n';
  for (const QString& path : check.escaped) text += "  " + path + '\n';
  return text + '\n' + table(check.table(), 4);
}

}  // namespace

int inspect_command(const QStringList& arguments) {
  CommandLine line("inspect PARTS... --good FOLDER --out F.csv",
                   "Judges parts, which are images or folders of them, against good ones.");
  const QStringList paths = with_inspection_options(line).parse(arguments, 0, INT_MAX);
  check_inspection_options(line, !paths.isEmpty());
  const std::optional<LimitChoice> limit = limit_given(line);
  const Convention convention = line.convention();
  const ImageFolder parts = parts_at(paths);
  const ImageFolder faulty = parts_at(line.all("faulty"));
  const QStringList good = parts_at(line.all("good")).paths;
  const InspectionSpec spec = spec_given(line, good.size());
  ProtectedFiles inputs(parts.paths + faulty.paths + good);
  for (const char* option : {"reference", "region", "ignore", "drawn-on"})
    inputs.add(as_stored(line.text(option)));
  check_inspection_outputs(line, inputs);
  std::optional<Inspector> inspector;
  if (line.has("reference")) inspector = saved_inspector(line);
  const PartFiles files(line, parts.paths, inputs);

  const ConsoleRun run(line);
  if (!inspector) inspector.emplace(run.runner(), spec);
  inspector->check_engine(run.engine());
  if (limit) inspector->set_limit(*limit);
  for (const QString& warning : parts.warnings + faulty.warnings + inspector->warnings())
    tell(warning);

  files.put_away_stale(run, *inspector);
  keep_foreign_outputs(line, inspection_outputs());
  for (const char* option : {"report", "plots"}) {
    if (is_own_file(line.text(option))) QFile::remove(line.text(option));
  }
  if (line.has("save-reference")) {
    write_file(line.text("save-reference"), inspector->file_bytes());
    tell(QString("Wrote the reference %1, with %2.")
             .arg(inspector->checksum(), limit_text(*inspector)));
  }
  VerdictFile file(line.text("out"));
  std::vector<Judgement> judgements;
  run.runner().each(
      "Inspecting", parts.paths.size(), [&](size_t i) { return files.judge(run, *inspector, i); },
      [&](size_t, const Judgement& judgement) {
        if (!judgement.score) tell(judgement.reason);
        file.append(inspection_line(judgement, inspector->method(), convention));
        judgements.push_back(judgement);
      });
  const bool prints = line.text("out") != "-";
  if (prints && !judgements.empty()) print(verdict_table(judgements));

  std::optional<EscapeCheck> escapes;
  if (line.has("faulty")) {
    escapes = check_faulty(run.runner(), *inspector, faulty.paths);
    prints ? print((judgements.empty() ? "" : "\n") + escape_text(*escapes))
           : tell(escape_text(*escapes).trimmed());
  }
  if (line.has("plots"))
    write_png(line.text("plots"), escape_plot(*escapes, line.figure_width({"plots"})));
  if (line.has("report"))
    write_inspection_report(line.text("report"), run.runner(), *inspector, judgements, escapes);
  const auto passed = std::ranges::count(judgements, Verdict::pass, &Judgement::verdict);
  return passed == std::ssize(judgements) ? kDone : kBeyondLimit;
}

}  // namespace ads
