#pragma once

#include "core/analysis/atlas/neighbour_links.h"

namespace ads {

// Where a person has placed one landmark on one specimen, in the template's frame.
struct Anchor {
  size_t specimen = 0;
  Point place;
  bool corrected = false;
};

// The landmark's place on each of `count` specimens, in the template's frame. It is the
// least-squares agreement of the anchors, of the links between neighbours, and of the template, by
// which all would have it in one place. So no one alignment decides. An anchor that lies far from
// the others says more of its own alignment than of the landmark, and counts for less. There is at
// least one.
std::vector<Point> consensus_places(const std::vector<Anchor>& anchors, const NeighbourLinks& links,
                                    size_t count, double size);

}  // namespace ads
