#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include <QString>

namespace ads {

// The number that a cell holds, with either decimal mark, where nothing depends on it but an order.
std::optional<double> number_in(const QString& cell);

// The same with thousands marked or not, in a column with that decimal mark.
std::optional<double> number_in(const QString& cell, char decimal_mark);
// A point, unless a cell shows that it is a comma, as 9,5 and 1.200,25 do and 1,200 does not.
char decimal_mark_of(size_t rows, const std::function<const QString&(size_t)>& cell);

// From 1, true or yes, and their opposites. An empty cell is false.
std::optional<bool> flag_in(const QString& cell);

// Reads the numbers of one table, with decimal points or decimal commas. A value such as 1,234
// could be either a decimal or a thousand, so it is judged by the rest of the table at the end.
class NumberReader {
 public:
  explicit NumberReader(char separator) : separator_(separator) {}

  // NaN for an empty cell, "NaN" or "NA"; none for anything else that is not a finite number.
  std::optional<double> read(std::string_view text, int line);

  // Names a value whose meaning the table leaves open, or is empty.
  QString doubt() const;

 private:
  struct Mark {
    bool surely_decimal = false;
    int doubtful_line = 0;
    std::string doubtful_text;
  };

  char separator_;
  Mark point_;
  Mark comma_;
};

}  // namespace ads
