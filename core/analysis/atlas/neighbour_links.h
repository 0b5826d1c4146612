#pragma once

#include "core/analysis/atlas/shape_collection.h"
#include "core/geometry/lattice_field.h"

namespace ads {

// Two like specimens are aligned more surely to each other than either is to the template. This is
// what their own alignment adds to the way through it: a point at p of the template in the one lies
// at p + shift(p) in the other.
struct NeighbourLink {
  size_t from = 0;  // Indices of specimens.
  size_t to = 0;
  LatticeField shift;
};

// The edges of the minimum spanning tree of the reliable specimens' shapes, each after the one that
// leads to it. They do not depend on any landmarks. Each costs one comparison, so there is none to
// a specimen that has already been sought twice; nor is there where the two cannot be aligned.
using NeighbourLinks = std::vector<NeighbourLink>;
NeighbourLinks link_neighbours(const Runner& runner, const ShapeCollection& collection);

}  // namespace ads
