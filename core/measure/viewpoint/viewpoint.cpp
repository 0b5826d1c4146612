#include "core/measure/viewpoint/viewpoint.h"

#include <algorithm>
#include <cmath>

#include "core/image/regions.h"
#include "core/measure/viewpoint/rigidity.h"

namespace ads {
namespace {

// Between the target and the source as the similarity lays it.
std::vector<Match> unwarped_matches(std::vector<Match> matches, const cv::Mat2f& unwarped) {
  const cv::Rect2d within(0, 0, unwarped.cols - 1, unwarped.rows - 1);
  std::erase_if(matches, [&](const Match& match) { return !within.contains(match.in_source); });
  for (Match& match : matches) {
    const cv::Point at(cvFloor(match.in_source.x), cvFloor(match.in_source.y));
    const Point part = match.in_source - Point(at);
    const auto row = [&](int y) {
      return (1 - part.x) * unwarped(y, at.x) + part.x * unwarped(y, at.x + 1);
    };
    match.in_source = cv::Point2f((1 - part.y) * row(at.y) + part.y * row(at.y + 1));
  }
  return matches;
}

std::vector<Match> warp_points(const JoinedView& view) {
  const int step = std::max(1, cvRound(view.size / 16));
  std::vector<Match> matches;
  for (int y = 0; y < view.grid().height; y += step) {
    for (int x = 0; x < view.grid().width; x += step) {
      if (view.objects.source(y, x) != 0) matches.push_back({Point(x, y), Point(x, y)});
    }
  }
  return matches;
}

// Two views alone cannot tell a bulge turned one way from a hollow turned the other. Objects
// bulge, so the middle is nearest, and moves against the camera.
SeenFrom side_from_bulge(const std::vector<Match>& matches, const EpipolarFit& fit,
                         const cv::Mat1b& object, double least_bulge) {
  const cv::Mat1f depth = depth_within(object);
  cv::Mat1d nearness(0, 1);
  for (const Match& match : matches) nearness.push_back(std::sqrt(double{depth(match.in_target)}));
  nearness -= cv::mean(nearness);
  const cv::Mat1d parallax(fit.parallax);
  const double bulge = nearness.dot(parallax) / (cv::norm(nearness) * cv::norm(parallax) + 1e-9);
  if (std::abs(bulge) < least_bulge) return SeenFrom::elsewhere;
  const Point camera = bulge > 0 ? -fit.along : fit.along;
  if (std::abs(camera.x) > std::abs(camera.y))
    return camera.x > 0 ? SeenFrom::right : SeenFrom::left;
  return camera.y > 0 ? SeenFrom::below : SeenFrom::above;
}

}  // namespace

Viewpoint viewpoint_of(const JoinedPair& pair, const JoinedView& view,
                       const SurfaceMatches& surface, const ViewpointOptions& options) {
  const bool from_surface = std::ssize(surface.matches) >= options.least_matches;
  const cv::Mat2f unwarped = unwarped_points(pair, view);
  const std::vector<Match> of_warp = unwarped_matches(warp_points(view), unwarped);
  const std::vector<Match> matches =
      from_surface ? unwarped_matches(surface.matches, unwarped) : of_warp;
  Viewpoint result{matches, from_surface};
  for (const Match& match : of_warp)
    result.departure += cv::norm(match.in_source - match.in_target) / view.size /
                        static_cast<double>(of_warp.size());
  if (matches.size() < 4) return result;

  const double tolerance = std::max(options.least_tolerance, options.tolerance * view.size);
  const auto count = static_cast<double>(matches.size());
  const EpipolarFit fit = fit_epipolar(matches, tolerance);
  if (const std::optional<RobustAffine> commonest = commonest_similarity(matches, tolerance)) {
    result.commonest = commonest->source_from_target;
    result.in_place = commonest->support;
  }
  const std::vector<double> flat = errors_from_a_plane(matches, tolerance);
  const auto suits = [tolerance](double error) { return error < tolerance; };
  result.on_a_plane = static_cast<double>(std::ranges::count_if(flat, suits)) / count;
  result.rigid = static_cast<double>(std::ranges::count_if(fit.errors, suits)) / count;
  const double error =
      std::min(cv::mean(fit.errors)[0], flat.empty() ? HUGE_VAL : cv::mean(flat)[0]);
  result.d_rigid = error / (2 * region_radius(view.objects.source));
  // Edges and highlights match a little even where the shape has changed.
  if (from_surface && result.rigid + surface.share >= options.least_proof)
    result.side = side_from_bulge(matches, fit, view.objects.target, options.least_bulge);
  return result;
}

}  // namespace ads
