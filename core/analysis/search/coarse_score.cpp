#include "core/analysis/search/coarse_score.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ads {
namespace {

// A place in the ranking is the logarithm of a distance, this far behind for an unreliable result.
constexpr double kBehind = 30;
constexpr double kLeastDistance = 1e-3;
constexpr double kMostDistance = 1e3;
constexpr double kUsualError = 0.2;
// A score's confidence is seldom far from the result's, so its odds of being reliable are those
// of its confidence to this power.
constexpr double kSureness = 3;

double chance_before(const CoarseScores& scores, double place) {
  const auto chance_from = [&](double own) {
    return 1 / (1 + std::exp((own - place) / kUsualError));
  };
  double total = 0;
  for (const auto& [distance, confidence, chance] : scores) {
    const double own = std::log(kLeastDistance + std::min(distance, kMostDistance));
    const double sure = std::pow(confidence, kSureness);
    const double reliable = sure / (sure + std::pow(1 - confidence, kSureness));
    total += chance * std::lerp(chance_from(own + kBehind), chance_from(own), reliable);
  }
  return total;
}

// The place that `count` results are expected to come before, by bisection.
double place_after(const std::vector<CoarseScores>& coarse, double count) {
  double low = std::log(kLeastDistance);
  double high = std::log(kMostDistance) + kBehind;
  while (high - low > 1e-3) {
    const double place = (low + high) / 2;
    double expected = 0;
    for (const CoarseScores& scores : coarse) expected += chance_before(scores, place);
    (expected < count ? low : high) = place;
  }
  return low;
}

}  // namespace

std::vector<size_t> likeliest_first(const std::vector<CoarseScores>& coarse, size_t top) {
  // Were all sure of a place, nothing would tell them apart.
  const auto with_pose =
      std::ranges::count_if(coarse, [](const CoarseScores& it) { return !it.empty(); });
  const double last =
      place_after(coarse, std::min(static_cast<double>(top), static_cast<double>(with_pose) - 0.5));
  std::vector<double> chances(coarse.size());
  std::ranges::transform(coarse, chances.begin(),
                         [&](const CoarseScores& scores) { return chance_before(scores, last); });
  std::vector<size_t> order(coarse.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return chances[i]; });
  return order;
}

}  // namespace ads
