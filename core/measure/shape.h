#pragma once

#include "core/geometry/homography.h"
#include "core/geometry/pose.h"
#include "core/geometry/warp.h"

namespace ads {

// A warp as it falls on the measuring grid.
struct SampledWarp {
  Affine target_from_grid;
  cv::Mat2f in_source;    // The point that each pixel samples.
  cv::Mat1b warped_mask;  // Not all 0.
};

// Around the warped mask, in the target.
cv::Rect2d object_box(const SampledWarp& sampled);

// The least-squares source_from_target over the warped mask; none if that is too thin.
std::optional<Affine> affine_part(const SampledWarp& sampled);

// The same map, with that as its affine.
Warp split_pose_from_shape(const Warp& source_from_target, const SampledWarp& sampled);

// The source_from_target that undoes the least-squares similarity from the source to the target,
// over the warped mask. It is mirrored if `pose`, the warp's affine part, is.
Affine similarity_part(const Affine& pose, const SampledWarp& sampled);

// The least-squares homography over about `pixels` of the warped mask's.
std::optional<Homography> perspective_part(const SampledWarp& sampled, double pixels);

// d, given the warp's pose, or d_full given its similarity part.
double shape_difference(const Homography& source_from_target, const SampledWarp& sampled,
                        cv::Size target, Convention convention);

// Whether the spline turns any of the warped mask inside out.
bool folds_on_object(const Warp& source_from_target, const SampledWarp& sampled);

}  // namespace ads
