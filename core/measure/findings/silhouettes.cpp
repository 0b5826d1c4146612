#include "core/measure/findings/silhouettes.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/image/regions.h"
#include "core/measure/appearance/surroundings.h"
#include "core/measure/findings/flaw_words.h"
#include "core/measure/findings/parts.h"
#include "core/measure/findings/pixel_difference.h"

namespace ads {
namespace {

// From each pixel to the nearest point of a region's outline.
class OutlineDistance {
 public:
  explicit OutlineDistance(const cv::Mat1b& region)
      : signed_(depth_within(cv::Mat1b(~region)) - depth_within(region)) {
    cv::GaussianBlur(signed_, smooth_, {5, 5}, 0);
  }

  bool is_on_outline(cv::Point p) const { return signed_(p) < 0 && signed_(p) > -1.2; }

  // `p` is not on the picture's edge.
  Point step_from(cv::Point p) const {
    const Point slope(smooth_(p.y, p.x + 1) - smooth_(p.y, p.x - 1),
                      smooth_(p.y + 1, p.x) - smooth_(p.y - 1, p.x));
    return -(signed_(p) + 1) * slope / (cv::norm(slope) + 0.2);
  }

 private:
  cv::Mat1f signed_;
  cv::Mat1f smooth_;
};

// Pulls on a field, and the smooth change that follows them.
class Pulls {
 public:
  explicit Pulls(cv::Size grid)
      : grid_(grid), sums_(grid / kCoarser + cv::Size(1, 1), cv::Vec3f()) {}

  void add(Point at, Point pull, double weight) {
    const cv::Point cell(cvFloor((at.x + 0.5) / kCoarser), cvFloor((at.y + 0.5) / kCoarser));
    if (cell.inside({{}, sums_.size()})) sums_(cell) += weight * cv::Vec3d(pull.x, pull.y, 1);
  }

  cv::Mat2f smoothed(double sigma) const {
    constexpr float kStiffness = 0.05F;
    cv::Mat3f sums;
    cv::GaussianBlur(sums_, sums, {}, sigma / kCoarser);
    cv::Mat2f change(sums.size());
    for (int i = 0; i < sums.size().area(); ++i)
      change(i) = cv::Vec2f(sums(i)[0], sums(i)[1]) / (sums(i)[2] + kStiffness);
    cv::resize(change, change, change.size() * kCoarser, 0, 0, cv::INTER_LINEAR);
    return change({{}, grid_});
  }

 private:
  static constexpr int kCoarser = 3;
  cv::Size grid_;
  cv::Mat3f sums_;
};

}  // namespace

BySide<cv::Mat1b> credible_silhouettes(const JoinedView& view) {
  const auto background = by_side([&](Side side) {
    cv::Mat1b likelier = background_odds(view, side) > 1;
    cv::medianBlur(likelier, likelier, 3);
    return likelier;
  });
  const cv::Mat1b shared(view.objects.source & view.objects.target);
  return by_side([&](Side side) {
    const cv::Mat1b lone(view.objects[side] & ~shared & view.seen);
    cv::Mat1b silhouette = shared.clone();
    for (const cv::Mat1b& piece : components_of(opening(lone, 1), 0.003 * view.size * view.size)) {
      if (covered_share(background[side], piece) < 0.35 &&
          covered_share(background[other(side)], piece) > 0.55)
        silhouette |= dilated_by_square(piece, 1) & lone;
    }
    return silhouette;
  });
}

bool outlines_are_edges(const JoinedView& view, const cv::Mat1b& where) {
  constexpr int kLeastStep = 30;  // In grey levels, within three pixels of the outline.
  constexpr double kLeastShare = 0.75;
  return std::ranges::all_of(kSides, [&](Side side) {
    cv::Mat3b steps;
    cv::morphologyEx(view.pictures[side], steps, cv::MORPH_GRADIENT, cv::Mat1b(7, 7, 1));
    const cv::Mat1b& object = view.objects[side];
    const cv::Mat1b outline(object & dilated_by_square(cv::Mat1b(~object), 1) & where);
    return covered_share(cv::Mat1b(greatest_channel(steps) >= kLeastStep), outline) >= kLeastShare;
  });
}

std::vector<Finding> take_lone_parts(BySide<cv::Mat1b>& silhouettes,
                                     const GridPlacement& placement) {
  constexpr double kLeastArea = 0.03;
  constexpr double kLeastReach = 0.2;
  constexpr double kNear = 0.25;
  constexpr double kLeastOverlap = 0.92;  // Of all else.
  const cv::Mat1b shared(silhouettes.source & silhouettes.target);
  const double area = cv::countNonZero(shared);
  const double size = std::sqrt(area);
  std::vector<Finding> findings;
  for (const Side side : kSides) {
    const cv::Mat1b& others = silhouettes[other(side)];
    for (const cv::Mat1b& piece :
         components_of(cv::Mat1b(silhouettes[side] & ~shared), kLeastArea * area)) {
      const double reach = cv::norm(depth_within(cv::Mat1b(~others)), cv::NORM_INF, piece) / size;
      const cv::Mat1b other_limbs(others & ~body_of(others) & dilated(piece, kNear * size));
      const double own_area = cv::countNonZero(piece);
      const double rest_overlap = overlap(cv::Mat1b(silhouettes[side] & ~piece), others);
      if (reach < kLeastReach || rest_overlap < kLeastOverlap ||
          covered_share(body_of(silhouettes[side]), piece) > 0.3 ||
          cv::countNonZero(other_limbs) > 0.2 * own_area)
        continue;
      silhouettes[side].setTo(0, piece);
      Finding& finding = findings.emplace_back(finding_at(piece, placement));
      finding.kind = side == Side::source ? FindingKind::missing : FindingKind::added;
      finding.area = own_area / area;
      finding.strength = 1 + 10 * std::sqrt(finding.area);
      word_flaw(finding, side == Side::source ? "a missing part" : "an added part",
                region_centroid(piece), shared);
    }
  }
  return findings;
}

std::vector<Match> silhouette_matches(const JoinedPair& pair, const JoinedView& view,
                                      const BySide<cv::Mat1b>& silhouettes,
                                      const SurfaceMatches& surface) {
  constexpr int kRounds = 4;
  constexpr double kMatchWeight = 8;  // In pixels of outline.
  const cv::Size grid = silhouettes.target.size();
  const double size = std::sqrt(cv::countNonZero(silhouettes.target));
  const OutlineDistance target(silhouettes.target);
  cv::Mat2f points = source_points({}, {}, grid);
  for (int round = 0; round < kRounds; ++round) {
    cv::Mat1b reached;
    cv::remap(silhouettes.source, reached, points, {}, cv::INTER_NEAREST);
    const OutlineDistance source(reached);
    Pulls pulls(grid);
    for (const Match& match : surface.matches) {
      const Point now = cv::Point2f(points(cv::Point(match.in_target)));
      pulls.add(match.in_target, match.in_source - now, kMatchWeight);
    }
    // Outlines that lie on each other say nothing, since the masks are rough.
    const auto pull_outline = [&](Point at, Point pull) {
      const double length = cv::norm(pull);
      if (length > 1.5 && length < size) pulls.add(at, pull, 1);
    };
    for (cv::Point p(1, 1); p.y + 1 < grid.height; ++p.y) {
      for (p.x = 1; p.x + 1 < grid.width; ++p.x) {
        if (target.is_on_outline(p)) pull_outline(p, source.step_from(p));
        if (source.is_on_outline(p))
          pull_outline(Point(p) + target.step_from(p), -target.step_from(p));
      }
    }
    points += pulls.smoothed(0.05 * size);
  }
  cv::Mat2f unwarped;
  cv::remap(unwarped_points(pair, view), unwarped, points, {}, cv::INTER_LINEAR,
            cv::BORDER_REPLICATE);
  std::vector<Match> matches;
  for (const Point& p : even_sample(cv::Mat1b(silhouettes.target & view.seen)))
    matches.push_back({p, cv::Point2f(unwarped(cv::Point(p)))});
  return matches;
}

}  // namespace ads
