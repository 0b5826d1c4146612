#include "core/run/scores.h"

#include <algorithm>
#include <cmath>

#include "core/image/resample.h"
#include "core/measure/similarity.h"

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

std::vector<Match> keypoints_in_both(const std::vector<Point>& in_source,
                                     const std::vector<Point>& in_target) {
  std::vector<Match> matches;
  for (size_t i = 0; i < std::min(in_source.size(), in_target.size()); ++i) {
    if (!std::isnan(in_source[i].x + in_target[i].x))
      matches.push_back({in_target[i], in_source[i]});
  }
  return matches;
}

double relative_residual(const std::vector<Match>& matches, const Affine& target_from_source) {
  const auto count = static_cast<double>(matches.size());
  Point centroid;
  for (const Match& match : matches) centroid += match.in_target / count;
  double residual = 0;
  double variance = 0;
  for (const Match& match : matches) {
    residual += cv::norm(target_from_source(match.in_source) - match.in_target) / count;
    variance += (match.in_target - centroid).dot(match.in_target - centroid) / count;
  }
  return residual / (2 * std::sqrt(variance));
}

}  // namespace

QStringList pck_length_names() {
  return {"box", "image", "object"};
}

QString pck_length_text(PckLength length) {
  return std::array{"the box around the source's keypoints", "the source image",
                    "the source object's true box"}
      .at(static_cast<size_t>(length));
}

double KeypointErrors::pck(Stage stage, double alpha, PckLength length) const {
  const double limit =
      alpha * std::array{box_length, image_length, object_length}.at(static_cast<size_t>(length));
  const auto right = std::ranges::count_if(pixels[stage], [&](float e) { return e <= limit; });
  return static_cast<double>(right) / static_cast<double>(pixels[stage].size());
}

std::optional<KeypointErrors> keypoint_errors(const Comparison& comparison,
                                              const std::vector<Point>& in_source,
                                              const std::vector<Point>& in_target,
                                              const std::optional<cv::Rect2d>& source_box) {
  const std::vector<Match> matches = keypoints_in_both(in_source, in_target);
  if (matches.empty()) return std::nullopt;
  KeypointErrors errors;
  for (const Stage stage : kStages) {
    const Warp warp = comparison.warp_at(stage);
    for (const Match& match : matches) {
      errors.pixels[stage].push_back(
          static_cast<float>(cv::norm(warp(match.in_target) - match.in_source)));
    }
  }
  const cv::Size source = comparison.inputs.source.image.size();
  errors.box_length = longer_side_around(present(in_source));
  errors.image_length = std::max(source.width, source.height);
  if (source_box) errors.object_length = std::max(source_box->width, source_box->height);
  return errors;
}

std::optional<KeypointShape> keypoint_shape(const std::vector<Point>& in_source,
                                            const std::vector<Point>& in_target) {
  const std::vector<Match> matches = keypoints_in_both(in_source, in_target);
  if (matches.size() < 4) return std::nullopt;
  // With the sides exchanged, so that the residual that is least is the one in the target.
  const std::optional<Affine> affine = fit_affine(keypoints_in_both(in_target, in_source));
  if (!affine) return std::nullopt;
  const std::optional<Affine> similarity = nearest_similarity(matches, affine->determinant() < 0);
  if (!similarity) return std::nullopt;
  return KeypointShape{relative_residual(matches, *affine),
                       relative_residual(matches, *similarity)};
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

std::optional<double> percentile(std::vector<double> values, double share) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  const double rank = share * static_cast<double>(values.size() - 1);
  return std::lerp(values[cvFloor(rank)], values[cvCeil(rank)], rank - std::floor(rank));
}

}  // namespace ads
