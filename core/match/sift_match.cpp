#include "core/match/sift_match.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ads {
namespace {

// A descriptor is 4×4 cells of 8 directions, in its feature's own frame. Mirroring the picture
// reverses the rows and the directions, so the mirror image needs no second search.
cv::Mat1f mirrored_descriptors(const cv::Mat1f& descriptors) {
  cv::Mat1f result(descriptors.size());
  for (int i = 0; i < descriptors.rows; ++i) {
    for (int k = 0; k < 128; ++k) {
      result(i, (3 - k / 32) * 32 + k % 32 / 8 * 8 + (8 - k % 8) % 8) = descriptors(i, k);
    }
  }
  return result;
}

std::vector<Match> distinct_matches(const SiftFeatures& source, const SiftFeatures& target,
                                    bool mirrored, double most_ratio) {
  const cv::Mat1f own = mirrored ? mirrored_descriptors(source.descriptors) : source.descriptors;
  const cv::Mat1f similarity(own * target.descriptors.t());
  std::vector<Match> matches;
  // SIFT repeats a point for each of its directions; a place should count once.
  std::set<std::pair<double, double>> in_source;
  std::set<std::pair<double, double>> in_target;
  for (int i = 0; i < similarity.rows; ++i) {
    const float* row = similarity[i];
    const int best = static_cast<int>(std::max_element(row, row + similarity.cols) - row);
    float second = 0;
    for (int j = 0; j < similarity.cols; ++j)
      second = j == best ? second : std::max(second, row[j]);
    const double ratio = std::sqrt((1.001 - row[best]) / (1.001 - second));
    const Point p = source.points[i];
    const Point q = target.points[best];
    if (ratio < most_ratio && in_source.emplace(p.x, p.y).second &&
        in_target.emplace(q.x, q.y).second) {
      matches.push_back({q, p, 1 - ratio});
    }
  }
  return matches;
}

std::vector<Match> within_reach(std::vector<Match> matches, const Homography& source_from_target,
                                double reach) {
  std::erase_if(matches, [&](const Match& match) {
    return cv::norm(source_from_target(match.in_target) - match.in_source) > reach;
  });
  return matches;
}

}  // namespace

std::optional<SiftPose> match_sift(const SiftFeatures& source, const SiftFeatures& target,
                                   const SiftMatchOptions& options) {
  if (std::min(source.points.size(), target.points.size()) < options.least_inliers)
    return std::nullopt;
  const double tolerance = options.tolerance * source.pixel;
  std::optional<SiftPose> best;
  for (const bool mirrored : {false, true}) {
    if (mirrored && options.no_mirror) break;
    const std::vector<Match> matches =
        distinct_matches(source, target, mirrored, options.distance_ratio);
    const auto fit = fit_affine_robustly(matches, {.tolerance = tolerance, .mirrored = mirrored});
    if (!fit) continue;
    const Affine& pose = fit->source_from_target;
    const double reach =
        options.tolerance * std::max(source.pixel, target.pixel * pose.mean_scale());
    std::vector<Match> inliers = within_reach(matches, Homography::of(pose), reach);
    if (inliers.size() < options.least_seed) continue;
    SiftPose found{pose, inliers};
    // The affine holds on a part of the plane, from which the homography grows.
    std::optional<Homography> plane = Homography::of(pose);
    for (const double widening : {3.0, 3.0, 2.0, 1.0}) {
      if (plane) plane = fit_homography(within_reach(matches, *plane, widening * reach));
    }
    if (plane) inliers = within_reach(matches, *plane, reach);
    const std::optional<Affine> overall = fit_affine(inliers);
    if (overall && inliers.size() >= options.least_plane_inliers &&
        static_cast<double>(inliers.size()) >
            options.plane_gain * static_cast<double>(found.inliers.size())) {
      found = {*overall, inliers, plane};
    }
    if (found.inliers.size() >= (best ? best->inliers.size() + 1 : options.least_inliers))
      best = found;
  }
  return best;
}

}  // namespace ads
