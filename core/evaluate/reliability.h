#pragma once

#include "core/evaluate/evaluation.h"

// How well `reliable` and `confidence` foretell a pair's PCK@0.1.
namespace ads {

constexpr double kWrongBelowPck = 0.3;
constexpr double kGoodFromPck = 0.5;
constexpr double kRightFromPck = 0.7;

// So many pairs out of so many.
struct Tally {
  int some = 0;
  int of = 0;

  void add(bool counts);
  std::optional<double> share() const;
};

// The pairs whose confidence falls in one tenth of its range.
struct ConfidenceBin {
  double mean_confidence = 0;
  Tally good;
};

struct Reliability {
  Tally wrong_among_reliable;
  Tally reliable_among_right;
  std::vector<ConfidenceBin> curve;  // In rising order, without the empty ones.
  // The mean gap between confidence and the share of good alignments, weighted by the bins' pairs.
  std::optional<double> calibration_error;
};

Reliability reliability_of(const PairResults& results, PckLength length);

}  // namespace ads
