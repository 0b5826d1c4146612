#include "app/console_run.h"

#include "app/commands.h"
#include "app/console.h"

namespace ads {

ConsoleRun::ConsoleRun(const CommandLine& line, const QStringList& settings)
    : engine_(engine_on_console(line, settings)),
      runner_{pipeline_, only(*engine_), progress_on_console(), true} {}

void ConsoleRun::compare_rows(const std::vector<size_t>& rows,
                              const std::function<PairResult(size_t)>& compare,
                              const std::function<void(size_t, const PairResult&)>& take) {
  runner_.each(
      "Comparing", rows.size(), [&](size_t i) { return compare(rows[i]); },
      [&](size_t i, const PairResult& result) {
        tell_of(rows[i], result);
        take(rows[i], result);
      });
}

void ConsoleRun::tell_of(size_t row, const PairResult& result) {
  constexpr qsizetype kMostWarnings = 10;
  const QString label = QString("Row %1: ").arg(row + 1);
  if (!result.ok) {
    failed_.insert(row);
    tell(label + result.message);
  }
  for (const QString& warning : result.file_warnings) {
    if (told_.size() > kMostWarnings || told_.contains(warning)) continue;
    told_ << warning;
    tell(told_.size() > kMostWarnings
             ? "More files have warnings. They are in each result's message."
             : label + warning);
  }
}

int ConsoleRun::status(size_t total) const {
  if (failed_.empty()) return kDone;
  tell(QString("%1 of %2 pairs could not be compared.").arg(failed_.size()).arg(total));
  return kFailed;
}

bool ConsoleRun::are_current(const QStringList& files, const QString& key) const {
  return files.isEmpty() || pipeline_.store().find("written " + key + stamps_of_files(files));
}

void ConsoleRun::note_written(const QStringList& files, const QString& key) const {
  const QString stamps = stamps_of_files(files);
  if (!files.isEmpty() && !stamps.isEmpty()) pipeline_.store().keep("written " + key + stamps, {});
}

}  // namespace ads
