#pragma once

#include <map>

#include "core/evaluate/evaluation.h"

namespace ads {

// Where a value lies among a list's reliable results.
struct Standing {
  size_t below = 0;
  size_t above = 0;
  size_t count = 0;

  double share() const { return 0.5 + (double(below) - double(above)) / (2.0 * count); }
  QString text() const;
};

using Standings = std::map<Measure, Standing>;

// Of `own` among the other rows, for each of `measures` that enough of them have.
Standings standings_among(const PairResults& results, size_t own_row, const Measures& own,
                          Convention convention, const std::vector<Measure>& measures);

}  // namespace ads
