#include "core/measure/findings/taper.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/image/regions.h"
#include "core/measure/findings/parts.h"
#include "core/measure/findings/silhouettes.h"

namespace ads {
namespace {

constexpr double kLeastTaper = 1.26;
// Beyond these, one mask has taken in more of a thing than the other.
constexpr double kMostTaper = 1.7;
constexpr double kLeastOverlap = 0.94;
constexpr double kLeastBodyShare = 0.7;
constexpr double kMostLean = 0.022;  // Of the rows' middles, as a share of the width.

// The mean width of a body's upper half over that of its lower; none unless it is symmetric.
std::optional<double> top_heaviness(const cv::Mat1b& upright) {
  const std::vector<cv::Mat1b> bodies =
      components_of(body_of(upright), kLeastBodyShare * std::max(1, cv::countNonZero(upright)));
  if (bodies.empty()) return std::nullopt;
  const cv::Mat1b body = bodies.front()(cv::boundingRect(bodies.front()));
  std::array<double, 2> halves{};
  std::vector<double> middles;
  for (int y = body.rows / 8; y < body.rows - body.rows / 8; ++y) {
    const double from_middle = (y + 0.5) / body.rows - 0.5;
    halves.at(from_middle < 0 ? 0 : 1) += std::abs(from_middle) * cv::countNonZero(body.row(y));
    middles.push_back(region_centroid(body.row(y)).x);
  }
  cv::Scalar mean;
  cv::Scalar lean;
  cv::meanStdDev(middles, mean, lean);
  if (lean[0] > kMostLean * body.cols || halves[0] * halves[1] == 0) return std::nullopt;
  return halves[0] / halves[1];
}

}  // namespace

std::optional<Finding> taper_change(const JoinedPair& pair, const JoinedView& view) {
  if (pair.masks.target.empty()) return std::nullopt;
  // Both as upright as the source.
  const double pixel = 2 * pair.similarity.mean_scale() * view.target_from_grid.mean_scale();
  const cv::Rect2d box =
      pair.masks.source.box() | transformed_box(pair.similarity, pair.masks.target.box());
  const cv::Size grid(cvCeil(box.width / pixel) + 4, cvCeil(box.height / pixel) + 4);
  if (grid.area() > 4 * view.grid().area()) return std::nullopt;
  const Affine source_from_grid =
      translation(box.tl()) * scaling(pixel, pixel) * translation({-2, -2});
  const Affine target_from_source = pair.similarity.inverse();
  const auto before = top_heaviness(hardened(pair.masks.source.sample(source_from_grid, grid)));
  const auto after = top_heaviness(
      hardened(pair.masks.target.sample(target_from_source * source_from_grid, grid)));
  if (!before || !after) return std::nullopt;
  const double taper = std::max(*after / *before, *before / *after);
  if (taper < kLeastTaper || taper > kMostTaper ||
      overlap(view.objects.source, view.objects.target) < kLeastOverlap ||
      !outlines_are_edges(view, view.seen))
    return std::nullopt;

  const Point fuller = target_from_source.linear * Point(0, *after > *before ? -1 : 1);
  const cv::Mat1b body = body_of(view.objects.target);
  const cv::Mat1b half =
      ObjectPart{.joint = region_centroid(body), .outwards = fuller}.pixels_within(body);
  if (cv::countNonZero(half) == 0) return std::nullopt;
  Finding finding = finding_at(half, placement_of(pair, view.target_from_grid));
  finding.kind = FindingKind::shape;
  finding.area = covered_share(half, view.objects.target);
  finding.strength = 1 + 10 * std::log(taper);
  finding.part = PartChange{.scale = std::sqrt(taper), .width = taper};
  set_statement(finding, "it", "is fuller at the " + side_words(fuller));
  return finding;
}

}  // namespace ads
