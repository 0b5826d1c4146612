#pragma once

#include <vector>

namespace ads {

// A robust z-score beyond this marks an outlier, as Iglewicz and Hoaglin advise.
constexpr double kOutlierScore = 3.5;

// What is usual in a collection for a positive number: the median of its logarithm, and the
// standard deviation that their median absolute deviation implies.
struct Norm {
  double noise = 0;  // Is added before the logarithm, so that near copies make no outliers.
  double spread = 0;
  double middle = 0;

  // With the middle and the spread of `values`, but with no less spread than it has.
  Norm fitted_to(std::vector<double> values) const;
  double score(double value) const;
};

// Those by which specimens are judged. Before they are fitted, they have their least spreads.
struct Norms {
  Norm misfit = {0.02, 0.15};
  Norm shape = {0.003, 0.25};
  Norm appearance = {0.0005, 0.35};
  int specimens = 0;  // That they were fitted to.

  // Of fewer specimens, none can be called unusual.
  bool can_judge() const { return specimens >= 6; }
};

}  // namespace ads
