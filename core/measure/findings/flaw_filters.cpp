#include "core/measure/findings/flaw_filters.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/image/regions.h"
#include "core/image/resample.h"
#include "core/measure/appearance/surroundings.h"
#include "core/measure/findings/pixel_difference.h"

namespace ads {
namespace {

// Grey, red against green and blue against yellow, about 128 for no colour.
std::array<cv::Mat1b, 3> opponent_channels(const cv::Mat3b& rgb) {
  cv::Mat3b mixed;
  cv::GaussianBlur(rgb, mixed, {3, 3}, 0);
  cv::transform(
      mixed, mixed,
      cv::Matx34f(0.33F, 0.34F, 0.33F, 0, 0.5F, -0.5F, 0, 128, -0.25F, -0.25F, 0.5F, 128));
  std::array<cv::Mat1b, 3> channels;
  cv::split(mixed, channels.data());
  return channels;
}

// By how much `own` exceeds all that `other` has on its object within `reach`.
cv::Mat1f excess_over(const cv::Mat1b& own, const cv::Mat1b& other, const cv::Mat1b& object,
                      double reach) {
  const int side = 2 * cvCeil(reach) + 1;
  cv::Mat1b highest;
  cv::dilate(other & object, highest, cv::Mat1b(side, side, 1));
  return cv::Mat1f(cv::Mat1b(own - highest));
}

double object_size(const DifferenceMap& differences) {
  return std::sqrt(cv::countNonZero(differences.objects.source));
}

// How far one picture's colours lie beyond all that the other has nearby, over what is allowed.
cv::Mat1f novelty_of(const DifferenceMap& differences, Side side, const PlainFlawOptions& options) {
  const double size = object_size(differences);
  const std::array<cv::Mat1b, 3> own = opponent_channels(differences.pictures[side]);
  const std::array<cv::Mat1b, 3> others = opponent_channels(differences.pictures[other(side)]);
  const cv::Mat1b& where = differences.objects[other(side)];
  cv::Mat1f novelty(where.size(), 0);
  for (int c = 0; c < 3; ++c) {
    for (const bool above : {true, false}) {
      const auto signed_up = [above](const cv::Mat1b& channel) {
        return above ? channel : cv::Mat1b(~channel);
      };
      const double reach = c > 0   ? options.reach
                           : above ? options.lighter_reach
                                   : options.darker_reach;
      cv::Mat1f excess = excess_over(signed_up(own[c]), signed_up(others[c]), where, reach * size);
      // Sheen takes colour away, so only a colour that is fuller counts.
      if (c > 0) excess = cv::min(excess, cv::Mat1f(cv::Mat1f(signed_up(own[c])) - 128));
      novelty = cv::max(novelty,
                        cv::Mat1f(excess / (c == 0 ? options.least_tone : options.least_hue / 2)));
    }
  }
  return novelty;
}

// Whether a place stands out sharply in one picture, on ground that is even in the other. The more
// novel its colour, the less even the ground need be.
bool is_on_even_ground(const DifferenceMap& differences, Side side, const cv::Mat1b& place,
                       double novelty) {
  constexpr double kLeastContrast = 40;
  constexpr double kUnevenness = 0.14;  // As a share of the contrast, for each unit of novelty.
  const cv::Mat1b wider(dilated_by_square(place, 5) & differences.objects.source &
                        differences.objects.target);
  const cv::Mat1b ring(wider & ~dilated_by_square(place, 2));
  const cv::Mat3b& own = differences.pictures[side];
  const double contrast = cv::norm(cv::mean(own, place) - cv::mean(own, ring));
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(differences.pictures[other(side)], mean, spread, wider);
  const double allowed = kUnevenness * novelty * contrast;
  return contrast >= kLeastContrast && cv::norm(spread) <= allowed &&
         cv::norm(mean - cv::mean(own, ring)) <= 2 * allowed;
}

cv::Mat1b on_map(const cv::Mat1b& region, const JoinedView& view,
                 const DifferenceMap& differences) {
  return hardened(resample(region, view.target_from_grid.inverse() * differences.target_from_grid,
                           differences.surface.size()));
}

void clear(DifferenceMap& differences, const cv::Mat1b& where) {
  differences.surface.setTo(0, where);
  differences.moved.setTo(0, where);
}

}  // namespace

void keep_plain_flaws(const JoinedView& view, const PlainFlawOptions& options,
                      DifferenceMap& differences) {
  constexpr double kFaint = 0.6;
  constexpr double kLikeNovelty = 0.65;
  constexpr double kLeastPixels = 4;
  const double size = object_size(differences);
  cv::Mat1b object(differences.objects.source & differences.objects.target & differences.seen);
  // The masks fill the gaps between legs, which open and close with the view.
  for (const Side side : kSides)
    object &=
        ~on_map(cv::Mat1b(view.objects[side] &
                          ~without_background(view.objects[side], background_odds(view, side))),
                view, differences);
  const auto novelty = by_side([&](Side side) {
    return cv::Mat1f(novelty_of(differences, side, options).setTo(0, ~object));
  });
  const cv::Mat1b inner = eroded(object, options.rim * size);
  cv::Mat1f plain(object.size(), 0);
  for (const Side side : kSides) {
    for (const cv::Mat1b& faint : components_of(novelty[side] > kFaint, kLeastPixels)) {
      const double peak = cv::norm(novelty[side], cv::NORM_INF, faint);
      const cv::Mat1b place(faint & (novelty[side] > peak / 2));
      if (peak < 1 || covered_share(inner, place) < 0.8 ||
          cv::countNonZero(place) > options.most_area * size * size ||
          !is_on_even_ground(differences, side, place, peak))
        continue;
      const cv::Mat1b near(dilated(place, options.furthest_move * size) &
                           ~dilated_by_square(faint, 2) & inner);
      if (cv::norm(novelty[other(side)], cv::NORM_INF, near) < kLikeNovelty * peak)
        cv::Mat1f(cv::max(plain, novelty[side])).copyTo(plain, faint);
    }
  }
  cv::sqrt(plain, plain);
  differences.surface = cv::Mat1f(cv::min(differences.surface, plain));
  differences.moved = cv::Mat1f(object.size(), 0);
}

void clear_moved_highlights(DifferenceMap& differences) {
  constexpr int kLeastWhite = 130;  // In the darkest channel, which a highlight raises most.
  constexpr int kLeastGlare = 50;
  constexpr double kFurthest = 0.35;
  constexpr double kWidest = 0.15;
  const double size = object_size(differences);
  const auto white =
      by_side([&](Side side) { return cv::Mat1b(~greatest_channel(~differences.pictures[side])); });
  const int side_of_widest = 2 * cvCeil(kWidest * size / 2) + 1;
  const auto glints = by_side([&](Side side) {
    cv::Mat1b around;
    cv::medianBlur(white[side], around, side_of_widest);
    cv::Mat1b roughness;
    cv::absdiff(white[side], around, roughness);
    cv::medianBlur(roughness, roughness, side_of_widest);
    constexpr int kMostRoughness = 5;  // Gloss shows on a smooth surface.
    return cv::Mat1b((white[side] > kLeastWhite) & (white[side] - around > kLeastGlare) &
                     (roughness <= kMostRoughness) &
                     (white[side] - white[other(side)] > kLeastGlare) & (differences.surface >= 1) &
                     differences.objects[side]);
  });
  if (cv::countNonZero(glints.source) == 0 || cv::countNonZero(glints.target) == 0) return;
  const cv::Mat1b moved((glints.source & dilated(glints.target, kFurthest * size)) |
                        (glints.target & dilated(glints.source, kFurthest * size)));
  // Coarse scales and the fitted light spread each over its surroundings.
  clear(differences, dilated(moved, kWidest * size));
}

bool has_white_paint(const DifferenceMap& differences) {
  constexpr double kLeastShare = 0.15;
  constexpr int kAsWhite = 20;  // Grey levels.
  const cv::Mat1b white(~greatest_channel(~differences.pictures.target));
  const cv::Mat1b& object = differences.objects.source;
  const double whitest = cv::norm(white, cv::NORM_INF, object);
  return covered_share(cv::Mat1b(white >= whitest - kAsWhite), object) >= kLeastShare;
}

void clear_places_of(const std::vector<Finding>& findings, DifferenceMap& differences) {
  if (findings.empty()) return;
  const double size = object_size(differences);
  const Affine grid_from_target = differences.target_from_grid.inverse();
  cv::Mat1b stated(differences.surface.size(), 0);
  for (const Finding& finding : findings) {
    cv::Mat1b own(stated.size(), 0);
    for (std::vector<Point> polygon : finding.outline) {
      for (Point& p : polygon) p = grid_from_target(p);
      own |= filled_polygon(polygon, own.size());
    }
    if (finding.kind == FindingKind::shape) differences.moved = 0;  // The warp bends far around it.
    // A part that has changed its shape also leaves the place where it was.
    stated |= dilated(own, (finding.kind == FindingKind::colour ? 0.08 : 0.2) * size);
  }
  clear(differences, stated);
}

}  // namespace ads
