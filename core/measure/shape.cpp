#include "core/measure/shape.h"

#include <cmath>
#include <numbers>

#include <opencv2/imgproc.hpp>

#include "core/geometry/affine_fit.h"
#include "core/measure/similarity.h"

namespace ads {
namespace {

constexpr double kFittedPixels = 50'000;

// The warp is smooth, so an even sample of about `count` object pixels stands for them all.
std::vector<Match> object_sample(const SampledWarp& sampled, double count) {
  const int step = std::max(1, cvFloor(std::sqrt(cv::countNonZero(sampled.warped_mask) / count)));
  std::vector<Match> matches;
  for (int y = step / 2; y < sampled.warped_mask.rows; y += step) {
    for (int x = step / 2; x < sampled.warped_mask.cols; x += step) {
      if (sampled.warped_mask(y, x) == 0) continue;
      matches.push_back(
          {sampled.target_from_grid(Point(x, y)), cv::Point2f(sampled.in_source(y, x))});
    }
  }
  return matches;
}

}  // namespace

cv::Rect2d object_box(const SampledWarp& sampled) {
  const cv::Rect box = cv::boundingRect(sampled.warped_mask);
  return transformed_box(sampled.target_from_grid, bounds_of(box.size()) + Point(box.tl()));
}

std::optional<Affine> affine_part(const SampledWarp& sampled) {
  return fit_affine(object_sample(sampled, kFittedPixels));
}

Warp split_pose_from_shape(const Warp& source_from_target, const SampledWarp& sampled) {
  if (source_from_target.spline.knots().empty()) return source_from_target;
  const std::optional<Affine> pose = affine_part(sampled);
  return pose ? source_from_target.with_affine(*pose) : source_from_target;
}

Affine similarity_part(const Affine& pose, const SampledWarp& sampled) {
  const std::optional<Affine> target_from_source =
      nearest_similarity(object_sample(sampled, kFittedPixels), pose.determinant() < 0);
  return target_from_source ? target_from_source->inverse() : pose;
}

std::optional<Homography> perspective_part(const SampledWarp& sampled, double pixels) {
  return fit_homography(object_sample(sampled, pixels));
}

double shape_difference(const Homography& source_from_target, const SampledWarp& sampled,
                        cv::Size target, Convention convention) {
  const Affine frame = frame_from_pixels(target, convention);
  const Homography frame_from_source{Homography::of(frame).matrix *
                                     source_from_target.inverse().matrix};
  const Affine frame_from_grid = frame * sampled.target_from_grid;
  double count = 0;
  double displacement = 0;
  double squares = 0;
  Point sum;
  for (int y = 0; y < sampled.in_source.rows; ++y) {
    for (int x = 0; x < sampled.in_source.cols; ++x) {
      if (convention == Convention::object && sampled.warped_mask(y, x) == 0) continue;
      const Point p = frame_from_grid(Point(x, y));
      displacement += cv::norm(frame_from_source(cv::Point2f(sampled.in_source(y, x))) - p);
      squares += p.dot(p);
      sum += p;
      ++count;
    }
  }
  if (convention == Convention::paper) return displacement / count / (2 * std::numbers::sqrt2);
  const double variance = squares / count - sum.dot(sum) / (count * count);
  return variance > 1e-12 ? displacement / count / (2 * std::sqrt(variance)) : 0;
}

bool folds_on_object(const Warp& source_from_target, const SampledWarp& sampled) {
  std::vector<Point> points;
  for (const Match& match : object_sample(sampled, 400)) points.push_back(match.in_target);
  return least_area_ratio(source_from_target, points) <= 0;
}

}  // namespace ads
