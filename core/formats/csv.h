#pragma once

#include <functional>
#include <string>
#include <vector>

#include <QStringList>

class QIODevice;

namespace ads {

struct CsvRecord {
  std::vector<std::string> cells;  // UTF-8, without the spaces around them.
  int line = 0;                    // Where it starts, counted from 1.
};

// Gives each record that is not blank to `take`, until that returns false. The text is UTF-8, or
// what its byte-order mark says. `name` appears in errors.
void read_csv(QIODevice& device, const QString& name, char separator,
              const std::function<bool(const CsvRecord&)>& take);

// One comma-separated line, with its line end.
QByteArray csv_line(const QStringList& cells);

// `text` as a cell that a spreadsheet will not run as a formula: one that starts with =, +, - or @
// gets an apostrophe before it.
QString inert(const QString& text);
// The text that inert() was given.
QString from_inert(const QString& cell);

}  // namespace ads
