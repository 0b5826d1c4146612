#include "core/collection/forecast.h"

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
// A forecast's confidence is seldom far from the result's, so its odds of being reliable are those
// of its confidence to this power.
constexpr double kSureness = 3;

double chance_before(const Guess& guess, double place) {
  const auto chance_from = [&](double own) {
    return 1 / (1 + std::exp((own - place) / kUsualError));
  };
  double total = 0;
  for (const auto& [distance, confidence, chance] : guess) {
    const double own = std::log(kLeastDistance + std::min(distance, kMostDistance));
    const double sure = std::pow(confidence, kSureness);
    const double reliable = sure / (sure + std::pow(1 - confidence, kSureness));
    total += chance * std::lerp(chance_from(own + kBehind), chance_from(own), reliable);
  }
  return total;
}

// The place that `count` results are expected to come before, by bisection.
double place_after(const std::vector<Guess>& guesses, double count) {
  double low = std::log(kLeastDistance);
  double high = std::log(kMostDistance) + kBehind;
  while (high - low > 1e-3) {
    const double place = (low + high) / 2;
    double expected = 0;
    for (const Guess& guess : guesses) expected += chance_before(guess, place);
    (expected < count ? low : high) = place;
  }
  return low;
}

}  // namespace

std::vector<size_t> likeliest_first(const std::vector<Guess>& guesses, size_t top) {
  // Were all sure of a place, nothing would tell them apart.
  const auto hopefuls = std::ranges::count_if(guesses, [](const Guess& it) { return !it.empty(); });
  const double last =
      place_after(guesses, std::min(static_cast<double>(top), static_cast<double>(hopefuls) - 0.5));
  std::vector<double> chances(guesses.size());
  std::ranges::transform(guesses, chances.begin(),
                         [&](const Guess& guess) { return chance_before(guess, last); });
  std::vector<size_t> order(guesses.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return chances[i]; });
  return order;
}

}  // namespace ads
