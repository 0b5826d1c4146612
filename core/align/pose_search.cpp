#include "core/align/pose_search.h"

#include <algorithm>
#include <cmath>

namespace ads {
namespace {

double rms_radius(const std::vector<MatchCandidates::Place>& places) {
  double total = 1e-9;
  double squares = 0;
  Point sum;
  for (const auto& [at, share] : places) {
    total += share;
    sum += share * at;
    squares += share * at.dot(at);
  }
  return std::sqrt(std::max(squares / total - sum.dot(sum) / (total * total), 1.0));
}

}  // namespace

std::optional<PoseHypothesis> find_pose(const MatchCandidates& candidates, bool mirrored,
                                        const PoseOptions& options) {
  std::vector<Match> matches = candidates.nearest();
  std::erase_if(matches, [](const Match& match) { return match.weight < 0.02; });
  if (matches.size() < 6) return std::nullopt;  // Three, in both directions.
  const auto fit = fit_affine_robustly(
      matches, {.tolerance = options.inlier_tolerance * rms_radius(candidates.places.source),
                .mirrored = mirrored,
                .draws = options.draws});
  if (!fit) return std::nullopt;
  return settle_pose(candidates, fit->source_from_target, options);
}

PoseHypothesis settle_pose(const MatchCandidates& candidates, const Affine& start,
                           const PoseOptions& options) {
  const auto reach =
      by_side([&](Side side) { return options.tolerance * rms_radius(candidates.places[side]); });
  PoseHypothesis pose{start};
  for (int round = 0; round < options.rounds; ++round) {
    const Affine& forth = pose.source_from_target;
    const cv::Matx22d back = forth.linear.inv();
    const std::vector<Match> matches = candidates.expected(
        [&](Point in_source, Point in_target) {
          const Point miss = forth(in_target) - in_source;
          return (cv::norm(miss) / reach.source + cv::norm(back * miss) / reach.target) / 2;
        },
        options.weight_power);
    pose.support = 0;
    for (const Match& match : matches) pose.support += match.weight;
    const auto fit =
        fit_affine_both_ways(matches, start.determinant() < 0, options.similarity_pull);
    if (!fit) break;
    pose.source_from_target = *fit;
  }
  return pose;
}

double uprightness(const Affine& source_from_target) {
  // Of the nearest rotation, with any mirror taken from left to right.
  const cv::Matx22d m =
      source_from_target.linear * scaling(source_from_target.determinant() < 0 ? -1 : 1, 1).linear;
  return std::cos(std::atan2(m(1, 0) - m(0, 1), m(0, 0) + m(1, 1)));
}

double prior_cost(const Affine& source_from_target, const PoseOptions& options) {
  return (source_from_target.determinant() < 0 ? options.mirror_cost : 0) +
         options.turn_cost * (1 - uprightness(source_from_target));
}

}  // namespace ads
