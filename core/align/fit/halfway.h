#pragma once

#include "core/base/side.h"
#include "core/geometry/lattice_field.h"
#include "core/geometry/warp.h"
#include "core/image/mask.h"

// Warps are fitted in a frame halfway between the two images. A field u there joins the point
// x + u(x) of the posed source to x − u(x) of the posed target, so exchanging the images only
// changes its sign, and neither image is favoured.
namespace ads {

// The RMS radius of an object in that frame. It is the unit of every length in the fit,
// whose options therefore suit objects of any size. A patch is then about 14 long.
constexpr double kHalfwayRadius = 72;

// The objects, where the two images can both show them. A side whose mask is empty has no say.
struct Overlap {
  BySide<Mask> objects;
  BySide<cv::Size> images;
};

struct HalfwayFrame {
  BySide<Affine> image_from_frame;
  cv::Rect2d box;  // Around the overlap, whose centroid is the origin.
};

// None where no part of an object lands in the other image.
std::optional<HalfwayFrame> halfway_frame(const Affine& source_from_target, const Overlap& overlap);

inline double sign_of(Side side) {
  return side == Side::source ? 1 : -1;
}

// The constraint that joins two points of the posed images.
inline Constraint joining(Point in_source, Point in_target, const cv::Matx22d& precision) {
  return {(in_source + in_target) / 2, (in_source - in_target) / 2, precision};
}

// The halfway point that the field takes to `posed`, a point of that side.
Point halfway_point(const LatticeField& field, Side side, Point posed);

// The field as a source_from_target: a thin-plate spline through the nodes on and near the
// objects, and a few beyond. The field is smoothed wherever that would fold.
Warp warp_of(LatticeField field, const HalfwayFrame& frame, const BySide<Mask>& objects);

}  // namespace ads
