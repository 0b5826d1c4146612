#pragma once

#include "app/command_line.h"
#include "core/evaluate/evaluation.h"

// What the commands that go through a list share.
namespace ads {

void add_root_option(CommandLine& line);

// Points to --root if none of the images is there.
PairList open_list(const QString& path, const CommandLine& line);

// What is left of a row once its pictures have gone.
struct RowOutcome {
  PairResult result;
  QStringList file_warnings = {};
  QString fingerprint = {};  // For a batch file.
};

// Calls `compare` for several rows at once, each on a core of its own, and `take` on this thread in
// the order of `rows`. It shows the progress, and tells of failed rows and of files' warnings.
// Once `take` has asked for `enough`, it gets no more.
void run_rows(const std::vector<size_t>& rows, const std::function<RowOutcome(size_t row)>& compare,
              const std::function<void(size_t row, const RowOutcome&)>& take,
              const std::stop_token& enough = {});

using ComparisonOf = std::function<std::shared_ptr<const Comparison>(const LoadedPair&)>;

// One row, on any thread. Images that are `at_hand` are not read again. If the pair cannot be read
// or compared, the result is a failed one; what `keep` throws reaches the caller.
RowOutcome compare_row(const PairList& list, size_t row, const PairSpec& pair,
                       const ComparisonOf& compare,
                       const std::function<void(const Comparison&)>& keep = {},
                       const LoadedPair& at_hand = {});

// The exit status after `failed` of `total` rows failed.
int list_status(size_t failed, size_t total);

}  // namespace ads
