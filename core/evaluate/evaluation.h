#pragma once

#include "core/run/pair_result.h"

namespace ads {

// The mean score of a class's pairs, each within [0, 1].
struct ClassScore {
  QString category;  // Empty for all pairs together.
  int pairs = 0;
  ByStage<double> mean = {};
};

// All pairs first, then each named class in name order. Empty where no row has that score.
std::vector<ClassScore> pck_by_class(const PairList& list, const PairResults& results, double alpha,
                                     PckLength length);
std::vector<ClassScore> mask_iou_by_class(const PairList& list, const PairResults& results);

// A true difference beside what was measured, for the rows that have both.
struct Agreement {
  std::vector<size_t> rows;
  std::vector<double> truth;
  std::vector<double> measured;
  std::vector<double> mse;

  void add(size_t row, double true_value, double value, double plain_error);
};

// `measure` is one of kTrueMeasures.
Agreement agreement(const PairList& list, const PairResults& results, Measure measure,
                    Convention convention);

// `measure`, d or d_full under the `object` convention, beside the same of the true keypoints.
Agreement shape_agreement(const PairResults& results, Measure measure);

// `results`, with only the rows whose objects are seen from one side.
PairResults same_side_only(const PairList& list, PairResults results);

}  // namespace ads
