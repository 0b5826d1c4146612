#include "core/align/shared_view.h"

#include "core/image/resample.h"

namespace ads {

SharedView::SharedView(const Crop& crop, cv::Mat3b source_crop, const Image& whole_target,
                       const Affine& source_from_target)
    : source_from_view(crop.image_from_crop),
      target_from_view(source_from_target.inverse() * crop.image_from_crop),
      source(std::move(source_crop)) {
  const cv::Mat2f points = source_points({target_from_view}, {}, size());
  target = resample(whole_target.rgb, points, target_from_view.linear);
  target_seen = inside(points, whole_target.size());
}

Warp SharedView::between_images(const Warp& within_view) const {
  const Affine pose = source_from_view * within_view.affine * target_from_view.inverse();
  if (within_view.spline.knots().empty()) return {pose};
  std::vector<Point> knots = within_view.spline.knots();
  std::vector<Point> moved = within_view.spline.moved();
  for (Point& p : knots) p = target_from_view(p);
  for (Point& p : moved) p = target_from_view(p);
  return {pose, Spline(SplineBasis(std::move(knots)), std::move(moved))};
}

}  // namespace ads
