#include "core/analysis/search/coarse_distance.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/align/dino/rough_fit.h"
#include "core/measure/comparison.h"
#include "core/measure/shape.h"

namespace ads {
namespace {

// The pose, d and a of a warp between two descriptors' pictures; none where it shows no object.
std::optional<Measures> rough_measures(const Warp& warp, const DescriptorView& source,
                                       const DescriptorView& target, Convention convention) {
  const cv::Size grid = target.picture.size() / 2;
  const Affine picture_from_grid = resizing(target.picture.size(), grid);
  const cv::Mat2f points = source_points(warp, picture_from_grid, grid, kRoughStep);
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

CoarseScores coarse_distance(const std::vector<DescriptorView>& query, const DescriptorView& target,
                             Difference by, Convention convention) {
  // Poses whose cost differs by this have odds of e to 1 of winning the full fit.
  constexpr double kTellingCost = 0.1;
  const std::vector<RoughFit> fits = rough_fits(query, target);
  CoarseScores scores;
  double total = 0;
  for (const RoughFit& fit : fits) {
    const std::optional<Measures> measures =
        rough_measures(fit.source_from_target, query[fit.view], target, convention);
    if (!measures) continue;
    const double odds = std::exp((fits[0].cost - fit.cost) / kTellingCost);
    scores.push_back({distance(*measures, by).value(), confidence_from(fit.evidence), odds});
    total += odds;
  }
  for (CoarseScore& score : scores) score.chance /= total;
  return scores;
}

}  // namespace ads
