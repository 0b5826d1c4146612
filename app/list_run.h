#pragma once

#include "app/command_line.h"
#include "core/evaluate/evaluation.h"

// What the commands that go through a list share.
namespace ads {

void add_root_option(CommandLine& line);

// Points to --root if none of the images is there.
PairList open_list(const QString& path, const CommandLine& line);

// Passes on what rows' files left open: each warning once, and only the first few.
class FileWarnings {
 public:
  void tell_of(size_t row, const Comparison& comparison);

 private:
  QStringList told_;
};

// Takes a list's rows through the pipeline, with the engine that the command line asks for. It
// keeps nothing from one row to the next.
class ListRunner {
 public:
  using PairOfRow = std::function<PairSpec(size_t row)>;

  // Loads the engine. `pair_of_row` takes the place of pair_of(), and images that are `at_hand`
  // are not read again.
  ListRunner(const CommandLine& line, const PairList& list, PairOfRow pair_of_row = {},
             LoadedPair at_hand = {});

  EngineInfo engine() const { return engine_->info(); }

  // A row that cannot be compared gives a failed result and a message. `keep` gets each
  // comparison, and what it throws ends the run.
  PairResult run(size_t row, const std::function<void(const Comparison&)>& keep = {});
  PairResults run_all();

 private:
  const PairList& list_;
  PairOfRow pair_of_row_;
  LoadedPair at_hand_;
  Method method_;
  std::unique_ptr<Engine> engine_;
  Pipeline pipeline_;
  FileWarnings warnings_;
};

// The exit status after `failed` of `total` rows failed.
int list_status(size_t failed, size_t total);

size_t count_failed(const PairResults& results);

}  // namespace ads
