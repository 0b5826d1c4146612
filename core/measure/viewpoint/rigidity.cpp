#include "core/measure/viewpoint/rigidity.h"

#include <algorithm>
#include <cmath>

#include <opencv2/calib3d.hpp>

#include "core/geometry/homography.h"

namespace ads {
namespace {

constexpr int kRansacDraws = 60;

// Geman and McClure's weight. Its scale falls to the tolerance over the rounds, so that the fit
// settles on the majority.
constexpr int kReweightings = 8;
double robust_weight(double miss, double tolerance, int round) {
  const double scale = tolerance * std::max(1.0, std::pow(1.6, kReweightings - 3 - round));
  const double damping = 1 + miss * miss / (scale * scale);
  return 1 / (damping * damping);
}

std::vector<cv::Point2f> points_of(const std::vector<Match>& matches, Point Match::* side) {
  std::vector<cv::Point2f> points(matches.size());
  std::ranges::transform(matches, points.begin(), side);
  return points;
}

// What is left of each match's shift along `direction` by a robust affine function of its place.
std::vector<double> departures_along(const std::vector<Match>& matches, Point direction,
                                     double tolerance) {
  std::vector<double> left(matches.size());
  for (int round = 0; round < kReweightings; ++round) {
    cv::Matx33d normal = 1e-9 * cv::Matx33d::eye();
    cv::Vec3d pull;
    for (size_t i = 0; i < matches.size(); ++i) {
      const cv::Vec3d terms(matches[i].in_target.x, matches[i].in_target.y, 1);
      const double weight = robust_weight(left[i], tolerance, round);
      normal += weight * terms * terms.t();
      pull += weight * direction.dot(matches[i].in_target - matches[i].in_source) * terms;
    }
    const cv::Vec3d plane = normal.solve(pull, cv::DECOMP_LU);
    for (size_t i = 0; i < matches.size(); ++i) {
      const auto& [in_target, in_source, weight] = matches[i];
      left[i] = direction.dot(in_target - in_source) - plane.dot({in_target.x, in_target.y, 1});
    }
  }
  return left;
}

}  // namespace

// OpenCV seeds its RANSAC, so these are repeatable.
std::optional<RobustAffine> commonest_similarity(const std::vector<Match>& matches,
                                                 double tolerance) {
  cv::Mat inliers;
  const cv::Mat1d m = cv::estimateAffinePartial2D(points_of(matches, &Match::in_target),
                                                  points_of(matches, &Match::in_source), inliers,
                                                  cv::RANSAC, tolerance, kRansacDraws, 0.9999);
  if (m.empty()) return std::nullopt;
  return RobustAffine{{{m(0, 0), m(0, 1), m(1, 0), m(1, 1)}, {m(0, 2), m(1, 2)}},
                      cv::mean(inliers)[0]};
}

std::vector<double> errors_from_a_plane(const std::vector<Match>& matches, double tolerance) {
  const cv::Mat found = cv::findHomography(points_of(matches, &Match::in_target),
                                           points_of(matches, &Match::in_source), cv::RANSAC,
                                           tolerance, cv::noArray(), kRansacDraws);
  if (found.empty()) return {};
  const Homography plane{found};
  std::vector<double> errors(matches.size());
  std::ranges::transform(matches, errors.begin(), [&](const Match& match) {
    return cv::norm(plane(match.in_target) - match.in_source);
  });
  return errors;
}

EpipolarFit fit_epipolar(const std::vector<Match>& matches, double tolerance) {
  constexpr int kDirections = 30;
  EpipolarFit best;
  double least_cost = HUGE_VAL;
  for (int i = 0; i < kDirections; ++i) {
    const Point along = rotation(180.0 * i / kDirections)({1, 0});
    std::vector<double> errors = departures_along(matches, {-along.y, along.x}, tolerance);
    double cost = 0;
    for (double& error : errors) {
      error = std::abs(error);
      cost += std::min(error, 2 * tolerance);
    }
    if (cost >= least_cost) continue;
    least_cost = cost;
    best = {along, {}, errors};
  }
  best.parallax = departures_along(matches, best.along, HUGE_VAL);
  return best;
}

}  // namespace ads
