#pragma once

#include "core/evaluate/evaluation.h"

namespace ads {

// As JSON and CSV spell it, such as "saved_again".
QString retrial_name(Retrial retrial);

// How far the measures of reliable pairs move when they are compared once more.
struct Steadiness {
  int retrials = 0;
  int still_reliable = 0;
  // The relative change that nine in ten stay within. A swapped s is held against its inverse, and
  // a value that is lost has changed by 1.
  std::optional<double> s_change;
  std::optional<double> d_change;
  std::optional<double> d_full_change;
  // Pearson's r between the first values and the second.
  std::optional<double> d_correlation;
  std::optional<double> d_full_correlation;
};

// Over all retrials of these kinds together.
Steadiness steadiness_of(const PairResults& results, const std::set<Retrial>& kinds,
                         Convention convention);

}  // namespace ads
