#include "ui/view/standing.h"

namespace ads {

QString Standing::text() const {
  return QString("Higher than %1 and lower than %2 of the %3 other reliable pairs computed.")
      .arg(below)
      .arg(above)
      .arg(count);
}

Standings standings_among(const PairResults& results, size_t own_row, const Measures& own,
                          Convention convention, const std::vector<Measure>& measures) {
  constexpr size_t kFewestOthers = 4;
  struct Tally {
    Measure measure;
    double value;
    Standing standing = {};
  };
  std::vector<Tally> tallies;
  for (const Measure measure : measures) {
    if (const auto value = value_of(own, measure)) tallies.push_back({measure, *value});
  }
  for (size_t row = 0; row < results.size(); ++row) {
    if (row == own_row || !results[row] || !results[row]->reliable) continue;
    for (auto& [measure, value, standing] : tallies) {
      const std::optional<double> other = value_of(results[row]->measures[convention], measure);
      if (!other) continue;
      ++standing.count;
      standing.below += *other < value;
      standing.above += *other > value;
    }
  }
  Standings standings;
  for (const Tally& tally : tallies) {
    if (tally.standing.count >= kFewestOthers) standings[tally.measure] = tally.standing;
  }
  return standings;
}

}  // namespace ads
