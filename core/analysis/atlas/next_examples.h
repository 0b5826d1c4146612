#pragma once

#include "core/analysis/atlas/propagation.h"

namespace ads {

// Up to three specimens whose landmarks would teach most, the best first. Each in turn is the one
// that brings an example nearest in shape to the most others, which count by how doubtful their
// points are. Outliers are passed over, since they are like no other.
std::vector<size_t> next_examples(const ShapeCollection& collection,
                                  const PropagatedLandmarks& landmarks);

}  // namespace ads
