#pragma once

#include "app/command_line.h"
#include "core/base/protected_files.h"

// What the commands do about the files that are there already.
namespace ads {

// Where the user names a file that ADS did not write, keeps a copy and says so.
void keep_foreign_output(const QString& path);
void keep_foreign_outputs(const CommandLine& line, const QStringList& options);

// Throws an Error if a file that the program names would replace an input or a foreign file.
void check_chosen_output(const QString& path, const ProtectedFiles& inputs);

// DIR/<row>.png, for a row that is counted from 0.
QString figure_of_row(const QString& folder, size_t row);

// The names in `folder` that are a number and then match `rest`, unless `is_current` says so of the
// name and of its row, counted from 0.
QStringList numbered_leftovers(const QString& folder, const QString& rest,
                               const std::function<bool(const QString&, size_t)>& is_current);

// Moves those of `names` that an earlier run wrote into the subfolder "earlier", and says so.
void put_away(const QString& folder, const QStringList& names, const ProtectedFiles& inputs);
void tell_put_away(const QString& folder, const QStringList& names);

// put_away(), for each DIR/<row>.png but those of the rows that `is_current`.
void put_away_figures(const QString& folder, const std::function<bool(size_t row)>& is_current,
                      const ProtectedFiles& inputs);

}  // namespace ads
