#pragma once

#include "core/geometry/affine.h"

namespace ads {

// The frames in which measures are taken; docs/measures.md defines both.
enum class Convention { object, paper };

// How the target's pose differs from the source's. The linear part of target_from_source is
// Rot(theta) · [[1, shear], [0, 1]] · diag(sx, sy), times diag(-1, 1) when mirrored.
struct Pose {
  double s = 1;  // An area factor: sx · sy.
  double sx = 1;
  double sy = 1;
  double shear = 0;
  double theta = 0;  // Degrees, clockwise on screen, within [-180, 180].
  double t = 0;
  double tx = 0;
  double ty = 0;
  bool mirrored = false;
};

Affine frame_from_pixels(cv::Size image, Convention convention);

Pose measure_pose(const Affine& source_from_target, cv::Size source, cv::Size target,
                  Point centroid_in_source, Convention convention);

}  // namespace ads
