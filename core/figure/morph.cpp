#include "core/figure/morph.h"

#include <algorithm>
#include <cmath>

namespace ads {
namespace {

// Blending the factors, not the matrix, keeps a turning object from shrinking on its way.
Affine part_of(const Pose& pose, double share) {
  constexpr double kEdgeOn = 0.02;
  double face = pose.mirrored ? 1 - 2 * share : 1;
  if (std::abs(face) < kEdgeOn) face = kEdgeOn;
  return rotation(share * pose.theta) * Affine{{1, share * pose.shear, 0, 1}, {}} *
         scaling(face * std::pow(pose.sx, share), std::pow(pose.sy, share));
}

// On the knots of `to`.
Spline between(const Spline& from, const Spline& to, double share) {
  if (to.knots().empty()) return to;
  if (from.knots().empty()) return to.partly(share);
  std::vector<Point> moved = to.knots();
  for (size_t k = 0; k < moved.size(); ++k) {
    const Point start = from(moved[k]);
    moved[k] = start + share * (to.moved()[k] - start);
  }
  return {SplineBasis(to.knots(), to.aspect()), std::move(moved)};
}

Point between(Point from, Point to, double share) {
  return from + share * (to - from);
}

}  // namespace

Morph morph_at(const Comparison& comparison, double progress) {
  const cv::Size source = comparison.inputs.source.image.size();
  const cv::Size target = comparison.inputs.target.image.size();
  const Warp& warp = comparison.source_from_target;
  // Under perspective the pose has a spline too.
  const Spline& posed = comparison.posed.spline;
  if (progress == 1) return {bounds_of(target), comparison.posed};
  if (progress > 1) {
    return {bounds_of(target),
            {warp.affine, between(posed, warp.spline, std::min(progress - 1, 1.0))}};
  }

  const Affine start_from_source = frame_from_pixels(target, Convention::object).inverse() *
                                   frame_from_pixels(source, Convention::object);
  const cv::Rect2d start = transformed_box(start_from_source, bounds_of(source));
  const cv::Rect2d end = bounds_of(target);

  const Point pivot = comparison.alignment.source_mask.centroid();
  const Affine frame_from_source =
      translation(between(start_from_source(pivot), warp.affine.inverse()(pivot), progress)) *
      part_of(comparison.measures.object.pose, progress) * Affine{start_from_source.linear, {}} *
      translation(-pivot);
  return {{between(start.tl(), end.tl(), progress), between(start.br(), end.br(), progress)},
          {frame_from_source.inverse(), between(Spline(), posed, progress)}};
}

}  // namespace ads
