#include "ui/run/standing.h"

#include <cmath>

namespace ads {

std::optional<Standing> standing_of(const ListRows& rows, size_t row, Measure measure) {
  constexpr qsizetype kFewestOthers = 4;
  const bool scale = measure == Measure::s || measure == Measure::sx || measure == Measure::sy;
  const auto size_in = [&](size_t at) -> std::optional<double> {
    const PairResult* result = rows.result(at);
    const auto value = result ? value_of(*result, rows.convention(), measure) : std::nullopt;
    if (!value) return std::nullopt;
    return scale ? std::max(*value, 1 / *value) : std::abs(*value);
  };
  const std::optional<double> own = size_in(row);
  if (!own) return std::nullopt;
  qsizetype others = 0;
  qsizetype less = 0;
  qsizetype more = 0;
  for (size_t at = 0; at < rows.list()->rows.size(); ++at) {
    const std::optional<double> size = at != row && rows.kept(at) ? size_in(at) : std::nullopt;
    if (!size) continue;
    ++others;
    less += *size < *own ? 1 : 0;
    more += *size > *own ? 1 : 0;
  }
  if (others < kFewestOthers) return std::nullopt;

  Standing standing{.share =
                        0.5 + 0.5 * static_cast<double>(less - more) / static_cast<double>(others)};
  if (less == others || more == others) {
    standing.brief = less == others ? "the largest" : "the smallest";
  } else if (less == more) {
    standing.brief = "typical";
  } else {
    standing.brief =
        QString(less > more ? "above %1%" : "below %1%").arg(100 * std::max(less, more) / others);
  }
  standing.sentence =
      QString("Of the %1 other computed pairs in the table, %2 differ less in this and %3 more.")
          .arg(others)
          .arg(less)
          .arg(more);
  return standing;
}

}  // namespace ads
