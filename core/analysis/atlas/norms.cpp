#include "core/analysis/atlas/norms.h"

#include "core/run/scores.h"

namespace ads {

Norm Norm::fitted_to(std::vector<double> values) const {
  constexpr double kDeviationOfMedian = 1.4826;
  for (double& value : values) value = std::log(value + noise);
  const double centre = percentile(values, 0.5).value_or(0);
  for (double& value : values) value = std::abs(value - centre);
  return {noise, std::max(spread, kDeviationOfMedian * percentile(values, 0.5).value_or(0)),
          centre};
}

double Norm::score(double value) const {
  return (std::log(value + noise) - middle) / spread;
}

}  // namespace ads
