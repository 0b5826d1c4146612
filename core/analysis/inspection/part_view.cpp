#include "core/analysis/inspection/part_view.h"

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"
#include "core/measure/similarity.h"

namespace ads {
namespace {

cv::Mat2f shifts_left(const Comparison& comparison, const Warp& part_from_template,
                      const PartFrame& frame) {
  const cv::Size cells = shift_cells(frame);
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

cv::Vec2d stretch_of(const cv::Matx22d& linear) {
  const cv::Matx22d metric = linear.t() * linear;
  return cv::Vec2d(metric(0, 0) - metric(1, 1), 2 * metric(0, 1)) / cv::trace(metric);
}

// `worst` may lie where nothing is judged, and then says nothing of the rest.
double judged_worst(const Comparison& comparison, const PartFrame& frame) {
  const double worst = comparison.measures.object.worst.value_or(0);
  if (!frame.is_drawn_on() || !comparison.worst_place) return frame.is_drawn_on() ? 0 : worst;
  const cv::Rect box = comparison.worst_place->source_box;
  const cv::Mat2f points = source_points({}, translation(box.tl()), box.size());
  return cv::countNonZero(frame.judged_at(points, cv::Matx22d::eye())) == box.area() ? worst : 0;
}

}  // namespace

cv::Mat1b PartFrame::judged_at(const cv::Mat2f& points,
                               const cv::Matx22d& template_from_result) const {
  cv::Mat1b judged(points.size(), 255);
  if (!region.empty()) judged = hardened(region.sample(points, template_from_result));
  if (!ignored.empty()) judged.setTo(0, ignored.sample(points, template_from_result));
  return judged;
}

cv::Size shift_cells(const PartFrame& frame) {
  constexpr int kCell = 6;
  return {frame.grid.width / kCell + 1, frame.grid.height / kCell + 1};
}

PartFrame frame_around(const Mask& found, const Mask& region, const Mask& ignored) {
  const Mask& object = region.empty() ? found : region;
  // The root of the object's area, where the template has that many pixels.
  constexpr double kSize = 280;
  constexpr double kMargin = 0.12;
  const double size = std::sqrt(cv::mean(object.pixels())[0] / 255 * object.image_size().area());
  const double margin = kMargin * size;
  const cv::Rect2d box =
      (object.box() + cv::Size2d(2 * margin, 2 * margin) - Point(margin, margin)) &
      bounds_of(object.image_size());
  const double pixel = std::max({1.0, size / kSize, std::sqrt(box.area()) / (2 * kSize)});
  const cv::Size grid(cvCeil(box.width / pixel), cvCeil(box.height / pixel));
  const Affine template_from_grid = box_from_pixels(box, grid);
  return {template_from_grid, grid, hardened(object.sample(template_from_grid, grid)), region,
          ignored};
}

PartView view_part(const Comparison& comparison, const PartFrame& frame) {
  const Image& part = comparison.inputs.target.image;
  const Mask& mask = comparison.alignment.target_mask;
  const Warp part_from_template = comparison.source_from_target.inverse();
  const cv::Mat2f points = source_points(part_from_template, frame.template_from_grid, frame.grid);
  const cv::Matx22d part_from_grid = (part_from_template.affine * frame.template_from_grid).linear;
  cv::Mat1b seen;
  cv::erode(inside(points, part.size()), seen, cv::Mat(), {-1, -1}, 2);
  seen &= frame.judged_at(source_points({}, frame.template_from_grid, frame.grid),
                          frame.template_from_grid.linear);
  const bool by_region = !frame.region.empty();
  std::optional<cv::Vec2d> stretch;
  if (!by_region && !comparison.homography) stretch = stretch_of(part_from_template.affine.linear);
  return {resample(part.rgb, points, part_from_grid),
          mask.empty() || by_region ? frame.object : hardened(mask.sample(points, part_from_grid)),
          seen,
          shifts_left(comparison, part_from_template, frame),
          judged_worst(comparison, frame),
          stretch,
          part_from_template};
}

QString alignment_doubt(const Comparison& comparison) {
  const auto doubt = std::ranges::find_if(comparison.doubts, undermines);
  return doubt == comparison.doubts.end() ? QString() : doubt_text(*doubt).section('.', 0, 0) + '.';
}

}  // namespace ads
