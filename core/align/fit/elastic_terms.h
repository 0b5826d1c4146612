#pragma once

#include "core/geometry/band_system.h"

// The prior on warps. Each function returns its cost, times `weight`, and adds its step of
// Gauss-Newton to `system` if there is one.
namespace ads {

// A thin plate's: the integral of the squared second derivatives.
double bending_term(const LatticeField& field, double weight, BandSystem* system);

// The fourth power of the logarithm of each cell's area, in both images. It is slight until a cell
// is squeezed, and has no bound as that nears a fold.
double area_term(const LatticeField& field, double weight, BandSystem* system);

// The field moved towards `goal`, but less far at the nodes of cells that would lose most of their
// area on the way.
LatticeField moved_without_folds(const LatticeField& field, const cv::Mat2d& goal);

}  // namespace ads
