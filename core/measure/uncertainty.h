#pragma once

#include "core/measure/comparison.h"

namespace ads {

// What the intervals are regressed on; the last is their constant.
using IntervalTerms = std::array<double, 6>;
IntervalTerms interval_terms(const Comparison& comparison);

// Gives the measures of both conventions their uncertainty. docs/results.md says how it was fitted.
void add_uncertainty(Comparison& comparison);

}  // namespace ads
