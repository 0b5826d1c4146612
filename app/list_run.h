#pragma once

#include "app/command_line.h"
#include "core/evaluate/evaluation.h"

// What the commands that go through a list share.
namespace ads {

void add_root_option(CommandLine& line);

// Points to --root if none of the images is there.
PairList open_list(const QString& path, const CommandLine& line);

using RowInputs = std::function<Inputs(size_t row)>;

// A row that cannot be compared gives a failed result and a message. `keep` gets each comparison,
// and what it throws ends the run.
PairResult run_row(Engine& engine, const PairList& list, size_t row, const RowInputs& read,
                   const std::function<void(const Comparison&)>& keep = {});

PairResults run_list(Engine& engine, const PairList& list, const RowInputs& read);

// The exit status after `failed` of `total` rows failed.
int list_status(size_t failed, size_t total);

size_t count_failed(const PairResults& results);

}  // namespace ads
