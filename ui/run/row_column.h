#pragma once

#include <functional>

#include "core/figure/theme.h"
#include "core/measure/measures.h"

namespace ads {

// One thing to know of each row of a run. The table, the gallery, the filter and the plots all read
// rows through these.
struct RowColumn {
  template <typename Value>
  using Cell = std::function<Value(size_t row)>;
  using Colour = QColor Theme::*;

  QString name;     // As the filter spells it; empty for one that it does not know.
  QString heading;  // Empty for one that only the filter knows.
  QString help = {};
  Cell<QString> text = {};
  Cell<std::optional<double>> number = {};  // Only in a column of numbers.
  QString widest = {};                      // A text that needs as much room as a cell should have.
  bool of_result = false;                   // It is unknown until its row has been computed.
  bool searched = false;                    // The filter's plain words are sought in it.
  char decimal_mark = 0;  // Only in the list's own columns, which may hold anything.
  std::optional<Measure> measure = {};
  Cell<Colour> colour = {};
  Cell<QString> tooltip = {};  // Without one, a column of text gives its text.
  // Its ascending order, where that is not the numbers' or the texts'.
  std::function<bool(size_t row, size_t other)> before = {};
};

using RowColumns = std::vector<RowColumn>;

// A column of numbers, with that many decimals.
inline RowColumn number_column(const QString& name, const QString& heading, const QString& help,
                               int decimals, const RowColumn::Cell<std::optional<double>>& number) {
  const auto text = [=](size_t row) {
    const std::optional<double> value = number(row);
    return value ? QString::number(*value, 'f', decimals).replace('-', u'−') : QString();
  };
  return {name, heading, help, text, number, QString(decimals + 2, '0')};
}

}  // namespace ads
