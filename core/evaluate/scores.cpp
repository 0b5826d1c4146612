#include "core/evaluate/scores.h"

#include <algorithm>
#include <cmath>

#include "core/image/resample.h"

namespace ads {
namespace {

std::vector<Point> present(std::vector<Point> points) {
  std::erase_if(points, [](Point p) { return std::isnan(p.x); });
  return points;
}

double longer_side_around(const std::vector<Point>& points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return std::max(right.x - left.x, bottom.y - top.y);
}

Mask outline_mask(std::vector<Point> outline, cv::Size image) {
  const cv::Size size = reduced(image, kMaxGridSide);
  std::ranges::transform(outline, outline.begin(), resizing(size, image));
  return {filled_polygon(outline, size), image};
}

}  // namespace

double KeypointErrors::pck(Stage stage, double alpha, PckLength length) const {
  const double limit = alpha * (length == PckLength::box ? box_length : image_length);
  const auto right = std::ranges::count_if(pixels[stage], [&](float e) { return e <= limit; });
  return static_cast<double>(right) / static_cast<double>(pixels[stage].size());
}

std::optional<KeypointErrors> keypoint_errors(const Comparison& comparison,
                                              const std::vector<Point>& in_source,
                                              const std::vector<Point>& in_target) {
  KeypointErrors errors;
  for (const Stage stage : kStages) {
    const Warp warp = comparison.warp_at(stage);
    for (size_t i = 0; i < std::min(in_source.size(), in_target.size()); ++i) {
      if (std::isnan(in_source[i].x + in_target[i].x)) continue;
      errors.pixels[stage].push_back(
          static_cast<float>(cv::norm(warp(in_target[i]) - in_source[i])));
    }
  }
  if (errors.pixels[Stage::deformed].empty()) return std::nullopt;
  const cv::Size source = comparison.inputs.source.image.size();
  errors.box_length = longer_side_around(present(in_source));
  errors.image_length = std::max(source.width, source.height);
  return errors;
}

std::optional<ByStage<double>> mask_transfer(const Comparison& comparison,
                                             const std::vector<Point>& source_outline,
                                             const std::vector<Point>& target_outline) {
  const Mask source = outline_mask(present(source_outline), comparison.inputs.source.image.size());
  const Mask target = outline_mask(present(target_outline), comparison.inputs.target.image.size());
  if (source.empty() || target.empty()) return std::nullopt;
  const Affine& target_from_grid = comparison.pictures.target_from_grid;
  ByStage<double> iou;
  for (const Stage stage : kStages) {
    const Warp warp = comparison.warp_at(stage);
    iou[stage] =
        overlap(source.sample(source_points(warp, target_from_grid, target.pixels().size()),
                              (warp.affine * target_from_grid).linear),
                target.pixels());
  }
  return iou;
}

std::optional<double> correlation(const std::vector<double>& x, const std::vector<double>& y) {
  if (x.size() < 3) return std::nullopt;
  const cv::Mat1d dx(cv::Mat1d(x) - cv::mean(x));
  const cv::Mat1d dy(cv::Mat1d(y) - cv::mean(y));
  if (cv::norm(dx) <= 1e-9 * cv::norm(x) || cv::norm(dy) <= 1e-9 * cv::norm(y)) return std::nullopt;
  return dx.dot(dy) / (cv::norm(dx) * cv::norm(dy));
}

}  // namespace ads
