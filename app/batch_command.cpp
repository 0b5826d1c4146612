#include <set>

#include "app/commands.h"
#include "app/console.h"
#include "app/console_run.h"
#include "app/list_input.h"
#include "app/outputs.h"
#include "app/saved_result.h"
#include "core/base/files.h"
#include "core/document/annotation_json.h"
#include "core/figure/figure_file.h"
#include "core/run/batch_file.h"

namespace ads {
namespace {

RowRange rows_of_shard(const CommandLine& line, size_t rows) {
  if (!line.has("shard")) return {0, rows};
  const int index = line.text("shard").section('/', 0, 0).toInt();
  const int count = line.text("shard").section('/', 1).toInt();
  if (index < 1 || index > count) {
    throw line.mistake("--shard takes I/N with I from 1 to N, such as 2/8, not “" +
                       line.text("shard") + "”.");
  }
  return shard_of(rows, index, count);
}

QString saved_row(const CommandLine& line, size_t row) {
  return line.text("save") + '/' + QString::number(row + 1);
}

QStringList files_of_row(const CommandLine& line, size_t row) {
  QStringList files = line.has("save") ? saved_files(saved_row(line, row)) : QStringList();
  if (line.has("figures")) files << figure_of_row(line.text("figures"), row);
  return files;
}

// What an earlier run wrote for rows that have failed now, or that the list no longer has.
void put_away_rows(const CommandLine& line, size_t rows, const std::set<size_t>& failed,
                   const ProtectedFiles& inputs) {
  const auto is_current = [&](size_t row) { return row < rows && !failed.contains(row); };
  if (line.has("figures")) put_away_figures(line.text("figures"), is_current, inputs);
  if (!line.has("save")) return;
  QStringList names;
  const auto stays = [&](const QString&, size_t row) { return is_current(row); };
  for (const QString& row : numbered_leftovers(line.text("save"), {}, stays))
    names << saved_files(row);
  put_away(line.text("save"), names, inputs);
}

}  // namespace

int batch_command(const QStringList& arguments) {
  CommandLine line("batch LIST|FOLDER|SOURCES TARGETS --out F.csv",
                   "Compares every pair. Run it again to go on after an interruption.");
  line.add("out", "F.csv", "Write a row for each pair; - is standard output");
  add_list_options(line);
  line.add("save", "DIR", "Write each pair's files to DIR/<row>/");
  line.add("figures", "DIR", "Write each pair's figure to DIR/<row>.png");
  line.add_figure_width_option();
  line.add("shard", "I/N", "Do only block I of N, counted from 1");
  line.add_findings_option();
  line.add_engine_options();
  const QStringList paths = line.parse(arguments, 1, 2);
  if (!line.has("out")) throw line.mistake("--out is missing.");
  const Convention convention = line.convention();
  const int width = line.figure_width({"figures"});
  Review review;
  const PairList list = list_from(paths, line, review);
  const RowRange range = rows_of_shard(line, list.rows.size());

  const ProtectedFiles inputs = files_read(list, line);
  if (line.text("out") != "-") inputs.check(line.text("out"));
  for (size_t row = range.first; row < range.end; ++row) {
    for (const QString& path : files_of_row(line, row)) check_chosen_output(path, inputs);
  }
  if (line.has("figures")) make_folder(line.text("figures"));
  const Method method = line.method();
  ConsoleRun run(line);
  BatchFile file(line.text("out"), list, range, run.engine(), convention, method);
  if (!file.backup().isEmpty()) {
    tell(QString("“%1” held other inputs' or settings' results. That file is kept as “%2”.")
             .arg(line.text("out"), file.backup()));
  }
  if (file.unguarded()) tell("This file system has no locks, so give no other run the same --out.");
  const bool draws = line.has("save") || line.has("figures");
  const auto edits_of = [&review](size_t row) {
    return review.work.contains(row) ? review.work.at(row).finding_edits : FindingEdits();
  };
  const auto layout = [&](size_t row) {
    return QString(" at %1").arg(width) + edits_checksum(edits_of(row));
  };
  std::vector<size_t> to_do;
  for (size_t row = range.first; row < range.end; ++row) {
    const bool done =
        file.has(row) &&
        (!draws || run.are_current(files_of_row(line, row), file.fingerprint(row) + layout(row)));
    if (!done) to_do.push_back(row);
  }
  const size_t total = range.end - range.first;
  if (to_do.size() < total)
    tell(QString("%1 of %2 rows are already done.").arg(total - to_do.size()).arg(total));

  run.compare_rows(
      to_do,
      [&](size_t row) {
        const auto draw = [&](const Comparison& comparison) {
          if (line.has("save")) save_result(saved_row(line, row), comparison, convention);
          if (!line.has("figures")) return;
          write_figure(figure_of_row(line.text("figures"), row),
                       {scene_of(comparison, edits_of(row))},
                       {.convention = convention, .width = width});
        };
        return run.runner().result(list, row, pair_of(list, row, method),
                                   draws ? draw : Runner::Use());
      },
      [&](size_t row, const PairResult& result) {
        if (result.ok)
          run.note_written(files_of_row(line, row),
                           file.fingerprint(row, result.inputs) + layout(row));
        file.append(row, result);
      });
  file.finish();
  put_away_rows(line, list.rows.size(), run.failed(), inputs);
  return run.status(total);
}

}  // namespace ads
