#pragma once

#include <optional>
#include <vector>

#include "core/features/sift.h"
#include "core/geometry/homography.h"

namespace ads {

struct SiftMatchOptions {
  double tolerance = 2;         // The error of an inlier, in pixels of the reduced images.
  double distance_ratio = 0.8;  // Lowe's test, of the nearest descriptor against the next.
  size_t least_inliers = 7;     // Fewer agree by chance.
  // A homography grows from an affine with `least_seed` inliers. It is taken if it ends with
  // `least_plane_inliers`, and with `plane_gain` times the affine's.
  size_t least_seed = 5;
  size_t least_plane_inliers = 12;
  double plane_gain = 1.15;
  bool no_mirror = false;
};

struct SiftPose {
  Affine source_from_target;
  std::vector<Match> inliers;
  // Where clearly more matches agree on a homography, as those of a flat thing seen at an angle.
  std::optional<Homography> plane = {};
};

// The affine, mirrored or not, on which most matches agree; none if too few do.
std::optional<SiftPose> match_sift(const SiftFeatures& source, const SiftFeatures& target,
                                   const SiftMatchOptions& options);

}  // namespace ads
