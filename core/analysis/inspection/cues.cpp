#include "core/analysis/inspection/cues.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace ads {
namespace {

// What is assumed of a cue until good parts have shown more.
struct CuePrior {
  const char* name;
  double spread;  // Of its logarithm among good parts.
  double least;   // The tolerance among many that are all but identical.
  double alone;   // And with one good part.
};

constexpr std::array<CuePrior, kCues.size()> kCuePriors{{{"patches", 0.15, 0.6, 1.25},
                                                         {"surface", 0.4, 0.75, 1},
                                                         {"moved", 0.27, 0.9, 1.5},
                                                         {"detail", 0.35, 0.9, 1.5},
                                                         {"light", 0.3, 0.7, 1.2},
                                                         {"proportions", 0.3, 0.05, 0.15}}};

// The standard score that this share of a normal distribution exceeds.
double upper_quantile(double share) {
  double low = -8;
  double high = 8;
  while (high - low > 1e-9) {
    const double middle = (low + high) / 2;
    (std::erfc(middle / std::numbers::sqrt2) / 2 > share ? low : high) = middle;
  }
  return low;
}

// The cues share the false alarms equally, by Bonferroni's rule.
double standard_limit(double false_alarms) {
  return upper_quantile(false_alarms / kCues.size());
}

struct LogNormal {
  double mean = 0;
  double spread = 0;
};

// Winsorised, and with the spread shrunk towards `prior_spread`.
LogNormal fit_log_normal(std::vector<double> values, double prior_spread) {
  constexpr double kPriorCount = 6;
  constexpr size_t kFewestWinsorised = 5;
  if (values.empty()) return {0, prior_spread};
  std::ranges::sort(values);
  const size_t count = values.size();
  const size_t tail = count < kFewestWinsorised ? 0 : std::max<size_t>(1, count / 20);
  const double low = values[tail];
  const double high = values[count - 1 - tail];
  for (double& value : values) value = std::log(std::max(1e-6, std::clamp(value, low, high)));
  const double mean = std::reduce(values.begin(), values.end()) / static_cast<double>(count);
  double squares = kPriorCount * prior_spread * prior_spread;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, std::sqrt(squares / (kPriorCount + static_cast<double>(count) - 1))};
}

}  // namespace

QString cue_name(Cue cue) {
  return kCuePriors.at(static_cast<size_t>(cue)).name;
}

double anomaly_of(Cue cue, double ratio) {
  return cue == Cue::patches ? ratio : std::min(ratio, std::sqrt(ratio));
}

CueValues CueValues::over(const CueValues& tolerances) const {
  CueValues ratios;
  for (const Cue cue : kCues) {
    if (const auto value = (*this)[cue])
      ratios[cue] = anomaly_of(cue, *value / tolerances[cue].value());
  }
  return ratios;
}

double CueValues::greatest() const {
  return std::ranges::max(values).value_or(0);
}

CueValues tolerances_for(const std::vector<CueValues>& good) {
  CueValues tolerances;
  for (const Cue cue : kCues) {
    const CuePrior& prior = kCuePriors.at(static_cast<size_t>(cue));
    std::vector<double> values;
    for (const CueValues& part : good) {
      // The logarithms of values near 0 would spread widely, and mean nothing.
      if (const auto value = part[cue]) values.push_back(std::max(*value, prior.least / 4));
    }
    if (values.size() < 2) {
      tolerances[cue] = prior.alone;
      continue;
    }
    const auto count = static_cast<double>(values.size());
    const LogNormal fit = fit_log_normal(values, prior.spread);
    // Each was judged by one part fewer than a new part is, which among few is a margin already.
    const double margin = standard_limit(kUsualFalseAlarms) * std::sqrt((count - 1) / count);
    tolerances[cue] =
        std::max(std::exp(fit.mean + margin * fit.spread), prior.least * (1 + 2 / count));
  }
  return tolerances;
}

double limit_for(std::vector<double> good_anomalies, double false_alarms) {
  constexpr double kPriorSpread = 0.15;
  const double spread = fit_log_normal(good_anomalies, kPriorSpread).spread;
  const double modelled =
      std::exp(spread * (standard_limit(false_alarms) - standard_limit(kUsualFalseAlarms)));
  const size_t count = good_anomalies.size();
  const auto k = static_cast<size_t>(false_alarms * static_cast<double>(count + 1) + 1e-9);
  if (k < 2) return modelled;
  // Real tails are often heavier than the model's, and enough good parts show that.
  std::ranges::sort(good_anomalies, std::greater());
  return std::max(modelled, good_anomalies.at(std::min(k, count) - 1));
}

int good_parts_needed(double false_alarms) {
  return static_cast<int>(std::ceil(1 / false_alarms - 1 - 1e-9));
}

}  // namespace ads
