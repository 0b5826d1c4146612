#include "core/measure/uncertainty.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/align/fit/warp_fit.h"

namespace ads {
namespace {

// For the logarithm of each of kUncertainMeasures' half-widths, with that of `s` as a share of it.
// From `ads_accuracy intervals`. Fit them again when the features or the fit change.
constexpr std::array<IntervalTerms, kUncertainMeasures.size()> kIntervalWeights{
    {{1.21, -0.11, 0.06, 0.42, 0.04, 2.17},
     {0.54, -0.15, 0.13, 0.53, -0.26, -1.39},
     {0.42, 0.05, 0.20, 0.34, -0.20, -3.15},
     {0.12, 0.11, 0.76, 0.53, -0.25, -1.44}}};

}  // namespace

IntervalTerms interval_terms(const Comparison& comparison) {
  const Pictures& pictures = comparison.pictures;
  const Measures& measures = comparison.measures.object;
  const double agreement =
      edge_agreement({}, {{pictures.source[Stage::deformed].rgb}, {pictures.target}},
                     {Mask(pictures.warped_mask, pictures.target.size()), {}});
  const double confidence = std::clamp(comparison.alignment.confidence, 0.01, 0.99);
  // Each is held off zero by about what resampling alone leaves.
  return {std::log(1.02 - agreement),
          std::log(measures.d.value_or(0) + 5e-4),
          std::log(measures.a.value_or(0) + 1e-4),
          std::log(1 - confidence),
          std::log(std::max(comparison.coverage, 0.1)),
          1};
}

void add_uncertainty(Comparison& comparison) {
  if (comparison.alignment.warp_origin == WarpOrigin::none) return;
  const IntervalTerms terms = interval_terms(comparison);
  const Measures& object = comparison.measures.object;
  for (Measures* measures : {&comparison.measures.object, &comparison.measures.paper}) {
    for (size_t i = 0; i < kUncertainMeasures.size(); ++i) {
      const Measure measure = kUncertainMeasures.at(i);
      const std::optional<double> value = value_of(*measures, measure);
      if (!value) continue;
      double width = std::exp(
          std::inner_product(terms.begin(), terms.end(), kIntervalWeights.at(i).begin(), 0.0));
      if (measure == Measure::s) width *= *value;
      if (measure == Measure::d && object.d > 0) width *= *value / *object.d;
      measures->uncertainty.widths.at(i) = width;
    }
  }
}

}  // namespace ads
