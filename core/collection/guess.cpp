#include "core/collection/guess.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <opencv2/imgproc.hpp>

#include "core/align/dino/rough_fit.h"
#include "core/measure/comparison.h"
#include "core/measure/shape.h"

namespace ads {
namespace {

// The pose, d and a of a warp between two studies' pictures; none where it shows no object.
std::optional<Measures> rough_measures(const Warp& warp, const StudyView& source,
                                       const StudyView& target, Convention convention) {
  const cv::Size grid = target.picture.size() / 2;
  const Affine picture_from_grid = resizing(target.picture.size(), grid);
  const cv::Mat2f points = source_points(warp, picture_from_grid, grid);
  const SampledWarp sampled{
      target.image_from_picture * picture_from_grid,
      transformed_points(source.image_from_picture, points),
      hardened(source.view.object.sample(points, (warp.affine * picture_from_grid).linear))};
  if (cv::countNonZero(sampled.warped_mask) == 0) return std::nullopt;
  const std::optional<Affine> pose = affine_part(sampled);
  if (!pose) return std::nullopt;

  // Neither is filtered, which would smooth the error away.
  cv::Mat deformed;
  cv::Mat shown;
  cv::remap(source.picture.rgb, deformed, points, {}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  cv::resize(target.picture.rgb, shown, grid, 0, 0, cv::INTER_NEAREST_EXACT);
  const Point centroid = source.image_from_picture(source.view.object.centroid());
  return Measures{.pose = measure_pose(*pose, source.image, target.image, centroid, convention),
                  .d = shape_difference(Homography::of(*pose), sampled, target.image, convention),
                  .a = cv::mean(squared_error(deformed, shown), sampled.warped_mask)[0]};
}

}  // namespace

Guess guess_distance(const std::vector<StudyView>& query, const StudyView& target, Difference by,
                     Convention convention) {
  const std::optional<RoughFit> fit = rough_fit(query, target);
  if (!fit) return {};
  const std::optional<Measures> measures =
      rough_measures(fit->source_from_target, query[fit->look], target, convention);
  if (!measures) return {};
  return {distance(*measures, by).value(), confidence_from(fit->evidence)};
}

std::vector<size_t> likeliest_first(const std::vector<Guess>& guesses, size_t top) {
  if (guesses.empty()) return {};
  // A place in the ranking is the logarithm of a distance, far behind for an unreliable result.
  constexpr double kBehind = 20;
  constexpr double kUsualError = 0.15;
  const auto place_of = [](const Guess& guess) {
    return std::log(std::clamp(guess.distance, 1e-3, 1e3));
  };
  std::vector<double> places(guesses.size());
  std::ranges::transform(guesses, places.begin(), [&](const Guess& guess) {
    return place_of(guess) + (guess.confidence < kReliableConfidence ? kBehind : 0);
  });
  std::ranges::sort(places);
  const double last = places[std::min(top, places.size()) - 1];

  const auto chance_at = [&](double place) {
    return 1 / (1 + std::exp((place - last) / kUsualError));
  };
  std::vector<double> chances(guesses.size());
  std::ranges::transform(guesses, chances.begin(), [&](const Guess& guess) {
    return std::lerp(chance_at(place_of(guess) + kBehind), chance_at(place_of(guess)),
                     guess.confidence);
  });
  std::vector<size_t> order(guesses.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return chances[i]; });
  return order;
}

}  // namespace ads
