#pragma once

#include "core/base/error.h"

namespace ads {

// Whether a file is an output of ADS, going by its name and its first bytes. So it is known also
// after it has been copied, and whichever release wrote it.
bool is_own_file(const QString& path);

// Whether a file is there that holds something, and is no such output.
bool is_foreign_file(const QString& path);

Error would_replace(const QString& path);

// For a name that the program chooses. Throws an Error if a foreign file or a folder has it.
void check_replaceable(const QString& path);

// For a name that the user chooses. Copies a foreign file to an unused name, and gives that; else
// gives nothing. Throws an Error.
QString copy_if_foreign(const QString& path);

// The subfolder for an earlier run's leftovers. They are not deleted, since what they were made
// from may be gone.
constexpr auto kEarlierFolder = "earlier";

// Moves the file `name` of `folder` there, and replaces nothing. Throws an Error.
void move_to_earlier(const QString& folder, const QString& name);

// "results.csv.bak", or else with the first number that no file has.
QString unused_backup_path(const QString& path);

}  // namespace ads
