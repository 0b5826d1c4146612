#include "core/analysis/inspection/part_view.h"

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"
#include "core/measure/similarity.h"

namespace ads {
namespace {

cv::Mat2f shifts_left(const Comparison& comparison, const Warp& part_from_template,
                      const PartFrame& frame) {
  constexpr int kCell = 6;
  const cv::Size cells(frame.grid.width / kCell + 1, frame.grid.height / kCell + 1);
  const Affine grid_from_cells = resizing(frame.grid, cells);
  const cv::Mat2f in_part =
      source_points(part_from_template, frame.template_from_grid * grid_from_cells, cells);
  const cv::Mat2f in_grid = source_points({grid_from_cells}, {}, cells);
  const cv::Mat1b object = resized(frame.object, cells) > 127;
  std::vector<Match> matches;
  for (int i = 0; i < cells.area(); ++i) {
    if (object(i) != 0) matches.push_back({cv::Point2f(in_grid(i)), cv::Point2f(in_part(i))});
  }
  const Affine posed = (part_from_template.affine * frame.template_from_grid).inverse();
  if (comparison.homography) {
    const cv::Matx33d grid_from_part =
        Homography::of(frame.template_from_grid.inverse()).matrix * comparison.homography->matrix;
    cv::Mat2f flat;
    cv::perspectiveTransform(in_part, flat, grid_from_part);
    return cv::Mat2f(flat - in_grid);
  }
  const Affine grid_from_part =
      nearest_similarity(matches, posed.determinant() < 0).value_or(posed);
  return cv::Mat2f(transformed_points(grid_from_part, in_part) - in_grid);
}

}  // namespace

PartFrame frame_around(const Mask& object) {
  constexpr double kSize =
      280;  // The root of the object's area, where the template has that many pixels.
  constexpr double kMargin = 0.12;
  const double size = std::sqrt(cv::mean(object.pixels())[0] / 255 * object.image_size().area());
  const double margin = kMargin * size;
  const cv::Rect2d box =
      (object.box() + cv::Size2d(2 * margin, 2 * margin) - Point(margin, margin)) &
      bounds_of(object.image_size());
  const double pixel = std::max({1.0, size / kSize, std::sqrt(box.area()) / (2 * kSize)});
  const cv::Size grid(cvCeil(box.width / pixel), cvCeil(box.height / pixel));
  const Affine template_from_grid = box_from_pixels(box, grid);
  return {template_from_grid, grid, hardened(object.sample(template_from_grid, grid))};
}

PartView view_part(const Comparison& comparison, const PartFrame& frame) {
  const Image& part = comparison.inputs.target.image;
  const Mask& mask = comparison.alignment.target_mask;
  const Warp part_from_template = comparison.source_from_target.inverse();
  const cv::Mat2f points = source_points(part_from_template, frame.template_from_grid, frame.grid);
  const cv::Matx22d part_from_grid = (part_from_template.affine * frame.template_from_grid).linear;
  cv::Mat1b seen;
  cv::erode(inside(points, part.size()), seen, cv::Mat(), {-1, -1}, 2);
  return {resample(part.rgb, points, part_from_grid),
          mask.empty() ? frame.object : hardened(mask.sample(points, part_from_grid)),
          seen,
          shifts_left(comparison, part_from_template, frame),
          comparison.measures.object.worst.value_or(0),
          part_from_template};
}

}  // namespace ads
