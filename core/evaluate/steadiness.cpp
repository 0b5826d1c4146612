#include "core/evaluate/steadiness.h"

#include <algorithm>
#include <cmath>

namespace ads {
namespace {

// One measure, before and after each retrial.
struct Repeated {
  std::vector<double> first;
  std::vector<double> second;
  std::vector<double> changes;

  void add(std::optional<double> before, std::optional<double> after) {
    constexpr double kRoundingError = 1e-6;  // What is left of a d that is truly 0.
    if (!before) return;
    changes.push_back(after ? std::abs(*after - *before) / std::max(*before, kRoundingError) : 1);
    if (!after) return;
    first.push_back(*before);
    second.push_back(*after);
  }
};

}  // namespace

QString retrial_name(Retrial retrial) {
  return std::array{"saved_again", "moved", "swapped"}.at(static_cast<size_t>(retrial));
}

Steadiness steadiness_of(const PairResults& results, const std::set<Retrial>& kinds,
                         Convention convention) {
  constexpr double kNineInTen = 0.9;
  Steadiness found;
  Repeated s;
  Repeated d;
  Repeated d_full;
  for (const std::optional<PairResult>& result : results) {
    if (!result || !result->reliable) continue;
    const Measures& before = result->measures[convention];
    for (const RetrialResult& again : result->retrials) {
      if (!kinds.contains(again.retrial)) continue;
      const Measures& after = again.measures[convention];
      ++found.retrials;
      found.still_reliable += again.reliable ? 1 : 0;
      s.add(again.retrial == Retrial::swapped ? 1 / before.pose.s : before.pose.s, after.pose.s);
      d.add(before.d, after.d);
      d_full.add(before.d_full, after.d_full);
    }
  }
  found.s_change = percentile(s.changes, kNineInTen);
  found.d_change = percentile(d.changes, kNineInTen);
  found.d_full_change = percentile(d_full.changes, kNineInTen);
  found.d_correlation = correlation(d.first, d.second);
  found.d_full_correlation = correlation(d_full.first, d_full.second);
  return found;
}

}  // namespace ads
