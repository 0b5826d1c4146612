#pragma once

#include "core/figure/heatmap.h"
#include "core/figure/overlays.h"

// What Deform does to the object after Align, as maps and arrows.
namespace ads {

struct DeformationMap {
  cv::Mat3b picture;  // On the measuring grid, over the deformed source.
  ColourScale scale;
};

inline bool maps_deformation(const Overlays& overlays) {
  return overlays.growth || overlays.displacement;
}

// By how much each place grows, or how far it moves, whichever the overlays ask for. Without a
// `range`, the colour bar ends at a round number that suits the pair.
DeformationMap deformation_map(const Comparison& comparison, const Overlays& overlays,
                               std::optional<double> range = {});

// For a lattice over the object: where Align leaves each place, and where Deform takes it, in the
// target's pixels. Moves too short to see are left out.
std::vector<std::pair<Point, Point>> deformation_arrows(const Comparison& comparison);

}  // namespace ads
