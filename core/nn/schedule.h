#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ads {

// The share of the full learning rate once `done` of a run is over: a straight rise until
// `warm_up`, under half a cosine down to zero.
inline double one_cycle(double done, double warm_up) {
  return std::min(1.0, done / warm_up) * (1 + std::cos(std::numbers::pi * done)) / 2;
}

}  // namespace ads
