#pragma once

#include <vector>

#include "core/geometry/affine_fit.h"
#include "core/geometry/warp.h"

namespace ads {

// A match that may be sure in one direction only, as a point on an edge is. It costs
// eᵀ·precision·e, with e its error in source pixels.
struct Constraint {
  Point in_target;
  Point in_source;
  cv::Matx22d precision;
};

// Constraints whose weights sum to 1 at most, less for each match that `warp` misses by more than
// `tolerance` source pixels.
std::vector<Constraint> robust_constraints(const std::vector<Match>& matches, const Warp& warp,
                                           double tolerance);

// Fits warps whose splines share a lattice of knots over the object.
class WarpFitter {
 public:
  // `source_from_target` is the rough pose: every fitted warp has it as its affine part.
  WarpFitter(const cv::Rect2d& object_in_source, const Affine& source_from_target);

  // Minimises the constraints' cost plus stiffness × bending energy. Where the result would fold
  // at a constraint, the stiffness is raised until it does not.
  Warp fit(const std::vector<Constraint>& constraints, double stiffness) const;

 private:
  Affine source_from_target_;
  SplineBasis basis_;
};

}  // namespace ads
