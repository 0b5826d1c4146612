#include "core/measure/appearance/joined_view.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {

JoinedView joined_view(const JoinedPair& pair, const Affine& target_from_grid, cv::Size grid) {
  JoinedView view{
      target_from_grid, {}, source_points(pair.source_from_target, target_from_grid, grid), {}};
  side_by_side(
      [&] {
        view.pictures.source = resample(pair.images.source.rgb, view.in_source,
                                        (pair.source_from_target.affine * target_from_grid).linear);
      },
      [&] { view.pictures.target = resample(pair.images.target.rgb, target_from_grid, grid); });
  view.seen = inside(view.in_source, pair.images.source.size());
  return view;
}

double finest_pixel(const JoinedPair& pair) {
  return std::max(1.0, 1 / pair.source_from_target.affine.mean_scale());
}

std::optional<JoinedView> view_of_object(const JoinedPair& pair, double size, double margin) {
  constexpr double kLeastSize = 12;
  const Point room(margin * pair.size, margin * pair.size);
  const cv::Rect2d box =
      (pair.object + cv::Size2d(2 * room) - room) & bounds_of(pair.images.target.size());
  // A thin object's box is far larger than it is.
  const double pixel =
      std::max({finest_pixel(pair), pair.size / size, std::sqrt(box.area()) / (3 * size)});
  if (pair.size / pixel < kLeastSize) return std::nullopt;

  const cv::Size grid(cvCeil(box.width / pixel), cvCeil(box.height / pixel));
  JoinedView view = joined_view(pair, box_from_pixels(box, grid), grid);
  view.size = pair.size / pixel;
  view.seen = eroded(view.seen, 2);
  view.objects.source = hardened(pair.masks.source.sample(
      view.in_source, (pair.source_from_target.affine * view.target_from_grid).linear));
  view.objects.target = pair.masks.target.empty()
                            ? view.objects.source
                            : hardened(pair.masks.target.sample(view.target_from_grid, grid));
  if (cv::countNonZero(view.objects.source & view.seen) == 0) return std::nullopt;
  return view;
}

cv::Mat2f unwarped_points(const JoinedPair& pair, const JoinedView& view) {
  return transformed_points((pair.similarity * view.target_from_grid).inverse(), view.in_source);
}

}  // namespace ads
