#pragma once

#include "app/command_line.h"
#include "core/document/review.h"

// The pairs that `batch` and `evaluate` are given.
namespace ads {

void add_list_options(CommandLine& line);

// From one list or two folders, with the corrections of --review. It tells what it leaves out, and
// what it takes from a review.
PairList list_from(const QStringList& paths, const CommandLine& line);
// The same, with what that review holds of the rows.
PairList list_from(const QStringList& paths, const CommandLine& line, Review& review);

// The list's files, and its review.
ProtectedFiles files_read(const PairList& list, const CommandLine& line);

QString review_statement(const CommandLine& line, qint64 corrected, qint64 pairs);

}  // namespace ads
