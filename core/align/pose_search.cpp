#include "core/align/pose_search.h"

#include <algorithm>
#include <cmath>

#include "core/align/fit/term.h"

namespace ads {
namespace {

double rms_radius(const std::vector<Match>& matches, Point Match::* side) {
  double total = 1e-9;
  double squares = 0;
  Point sum;
  for (const Match& match : matches) {
    total += match.weight;
    sum += match.weight * match.*side;
    squares += match.weight * (match.*side).dot(match.*side);
  }
  return std::sqrt(std::max(squares / total - sum.dot(sum) / (total * total), 1.0));
}

}  // namespace

std::optional<PoseHypothesis> find_pose(const std::vector<Match>& matches, bool mirrored,
                                        const PoseOptions& options) {
  constexpr size_t kStrongest = 300;
  std::vector<Match> strongest(std::min(kStrongest, matches.size()));
  std::ranges::partial_sort_copy(matches, strongest, std::greater(), &Match::weight,
                                 &Match::weight);
  const auto fit = fit_affine_robustly(
      strongest, {.tolerance = 0.7 * options.reach * rms_radius(matches, &Match::in_source),
                  .mirrored = mirrored,
                  .draws = cvRound(options.draws)});
  if (!fit) return std::nullopt;
  return settle_pose(matches, fit->source_from_target, options);
}

PoseHypothesis settle_pose(const std::vector<Match>& matches, const Affine& start,
                           const PoseOptions& options) {
  constexpr int kMostRounds = 20;
  constexpr double kSettled = 1e-3;
  PoseHypothesis pose{start};
  std::vector<Match> inliers = matches;
  for (int round = 0; round < kMostRounds; ++round) {
    const Affine forth = pose.source_from_target;
    const cv::Matx22d back = forth.linear.inv() * forth.mean_scale();
    // In the source's pixels. The smaller object sets it, since the other may be a crowd.
    const double reach =
        options.reach * std::min(rms_radius(matches, &Match::in_source),
                                 rms_radius(matches, &Match::in_target) * forth.mean_scale());
    pose.support = 0;
    for (size_t i = 0; i < matches.size(); ++i) {
      const Point miss = (forth(matches[i].in_target) - matches[i].in_source) / reach;
      const Point miss_back = back * miss;
      inliers[i].weight =
          matches[i].weight * robust_weight((miss.dot(miss) + miss_back.dot(miss_back)) / 2);
      pose.support += inliers[i].weight;
    }
    const auto fit =
        fit_affine_both_ways(inliers, start.determinant() < 0, options.similarity_pull);
    if (!fit) break;
    pose.source_from_target = *fit;
    if (cv::norm((forth.inverse() * *fit).linear - cv::Matx22d::eye()) < kSettled) break;
  }
  return pose;
}

double uprightness(const Affine& source_from_target) {
  // Of the nearest rotation, with any mirror taken from left to right.
  const cv::Matx22d m =
      source_from_target.linear * scaling(source_from_target.determinant() < 0 ? -1 : 1, 1).linear;
  return std::cos(std::atan2(m(1, 0) - m(0, 1), m(0, 0) + m(1, 1)));
}

}  // namespace ads
