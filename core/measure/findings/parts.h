#pragma once

#include <vector>

#include "core/geometry/affine.h"

namespace ads {

// A piece of a silhouette that may have changed against the rest: a limb, which is what stands out
// from the body, or an end, which is all that lies beyond a straight cut.
struct ObjectPart {
  Point joint;  // Where it meets the rest.
  Point middle = {};
  cv::Mat1b limb = {};  // Empty for an end.
  Point outwards = {};  // Across an end's cut.

  bool contains(Point p) const;
  cv::Mat1b pixels_within(const cv::Mat1b& silhouette) const;
};

// The silhouette without its limbs. `thickness` is that of the thickest limb, as a share of its
// own.
cv::Mat1b body_of(const cv::Mat1b& silhouette, double thickness = 0.45);

// They overlap, and each is under half of the object.
std::vector<ObjectPart> candidate_parts(const cv::Mat1b& silhouette);

// About a thousand of its pixels, evenly spread.
std::vector<Point> even_sample(const cv::Mat1b& silhouette);

}  // namespace ads
