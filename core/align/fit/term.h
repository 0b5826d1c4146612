#pragma once

#include "core/geometry/lattice_field.h"

namespace ads {

// A term of the energy at one field.
struct TermValue {
  double cost = 1;  // From 0 for a perfect fit to 1 for no fit at all.
  // Their sum has the cost's gradient, and stands for it in a step of Gauss-Newton.
  std::vector<Constraint> constraints = {};
};

// Geman and McClure's robust cost of a squared error, in units of the error that is expected. It
// levels off at 1, so an outlier does not pull.
inline double robust_cost(double squared) {
  return squared / (1 + squared);
}

// Its derivative: the weight of that error in reweighted least squares.
inline double robust_weight(double squared) {
  return 1 / ((1 + squared) * (1 + squared));
}

}  // namespace ads
