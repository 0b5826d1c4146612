#pragma once

#include "app/command_line.h"
#include "core/run/runner.h"

namespace ads {

// A runner for a command: with the engine that its options ask for, the user's store, and the
// progress on the console.
class ConsoleRun {
 public:
  // `settings` are as make_engine() takes them.
  explicit ConsoleRun(const CommandLine& line, const QStringList& settings = {});
  Q_DISABLE_COPY_MOVE(ConsoleRun)

  const Runner& runner() const { return runner_; }
  EngineInfo engine() const { return engine_->info(); }

  // Calls `compare` for several rows at once, and `take` on this thread in their order.
  void compare_rows(const std::vector<size_t>& rows,
                    const std::function<PairResult(size_t)>& compare,
                    const std::function<void(size_t row, const PairResult&)>& take);
  // Tells of a row that has failed, or of its files' warnings: each once, and only the first few.
  void tell_of(size_t row, const PairResult& result);
  const std::set<size_t>& failed() const { return failed_; }
  // The exit status of a run of `total` rows.
  int status(size_t total) const;

  // Files that were written for `key`, which is all that they depend on, are current until either
  // changes. Where the store has forgotten them, they are only written again.
  bool are_current(const QStringList& files, const QString& key) const;
  void note_written(const QStringList& files, const QString& key) const;

 private:
  Pipeline pipeline_{0, ResultStore::of_user()};
  std::unique_ptr<Engine> engine_;
  Runner runner_;
  std::set<size_t> failed_;
  QStringList told_;
};

}  // namespace ads
