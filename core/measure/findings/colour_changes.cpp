#include "core/measure/findings/colour_changes.h"

#include <algorithm>
#include <cmath>

#include "core/image/regions.h"
#include "core/measure/appearance/surroundings.h"
#include "core/measure/findings/colour_words.h"

namespace ads {
namespace {

// Where both objects' own colours show, away from their outlines.
cv::Mat1b own_colours(const JoinedView& view, double rim, bool same_places) {
  const auto odds = by_side([&](Side side) { return background_odds(view, side); });
  cv::Mat1b object = view.seen.clone();
  for (const Side side : kSides) object &= without_background(view.objects[side], odds[side]);
  // Both backgrounds show through a wheel or a chair's back.
  constexpr double kRatherBackground = 0.8;
  if (!same_places)
    object &= ~opening(
        cv::Mat1b((odds.source > kRatherBackground) & (odds.target > kRatherBackground)), 1);
  return eroded(object, rim);
}

float chroma_of(const Oklab& colour) {
  return std::hypot(colour[1], colour[2]);
}

// Finds the repaintings of one pair, by the commonest new paint first.
class RepaintingSearch {
 public:
  RepaintingSearch(const JoinedView& view, const Light& light, const ColourOptions& options)
      : view_(view),
        options_(options),
        rim_(std::max(1.0, options.rim * view.size)),
        radius_(std::max(1.0, options.least_width * view.size / 2)),
        pictures_(by_side([&](Side side) {
          return colour_picture(view.pictures[side],
                                eroded(cv::Mat1b(view.objects[side] & view.seen), rim_));
        })),
        object_(own_colours(view, rim_, options.same_places)),
        whole_(options.same_places ? object_
                                   : cv::Mat1b(pictures_.source.object & pictures_.target.object)),
        least_pixels_(std::max(12.0, options.least_area * cv::countNonZero(whole_))),
        lit_(oklab_of(relit(pictures_.source.rgb, pictures_.target.rgb, light), object_)),
        left_(pixels_where(object_, [this](int i) {
          const Oklab& now = pictures_.target.oklab(i);
          return paint_distance(lit_(i), now, options_.shading) > 0.85 &&
                 paint_distance(pictures_.source.oklab(i), now, options_.shading) > 0.7;
        })) {}

  bool is_done() const { return cv::countNonZero(left_) < least_pixels_; }

  std::optional<Repainting> next() {
    const cv::Mat1b claimed = commonest_paint(pictures_.target, left_).pixels;
    left_ &= ~claimed;
    std::optional<Repainting> change = repainting_of(claimed);
    if (!change || options_.same_places) return change;
    if (is_background(change->from, Side::source) || is_background(change->to, Side::target))
      return std::nullopt;
    // Whether it covers far more of its own object than of the other.
    const auto peculiar = [&](const Paint& paint, Side side) {
      const double own = share_in_paint(pictures_[side], paint);
      const double others = share_in_paint(pictures_[other(side)], paint);
      return own > 1.6 * others && own - others > 0.4 * area_of(*change);
    };
    if (peculiar(change->to, Side::target)) return change;
    // A colour that both have may still have taken the place of one that is gone.
    change = repainting_of(change->from.pixels);
    return change && peculiar(change->from, Side::source) ? change : std::nullopt;
  }

  double area_of(const Repainting& change) const { return covered_share(change.region, whole_); }

  // As they are shown, or in one light if that is less.
  double distance_of(const Repainting& change) const {
    const cv::Scalar lit = cv::mean(lit_, change.from.pixels);
    return std::min(
        paint_distance(change.from.oklab, change.to.oklab, options_.shading),
        paint_distance(cv::Vec3d(lit[0], lit[1], lit[2]), change.to.oklab, options_.shading));
  }

  void state(Finding& finding, const Repainting& change) const {
    set_statement(finding, extent_words(change.region, whole_),
                  colour_words(change, pictures_.source));
  }

  cv::Mat1b with_rim(const cv::Mat1b& region) const { return dilated(region, rim_ + 1); }

 private:
  // Masks take in gaps and shadows, which have the surroundings' hue. An object often shares a grey
  // with its surroundings, so that counts only near the outline.
  bool is_background(const Paint& paint, Side side) const {
    constexpr double kShallow = 0.12;
    constexpr float kLeastChroma = 0.04F;
    const cv::Mat1b& object = view_.objects[side];
    const bool has_hue = chroma_of(paint.oklab) >= kLeastChroma;
    if (!has_hue && (covered_share(paint.pixels, whole_) > 0.3 ||
                     covered_share(eroded(object, kShallow * view_.size), paint.pixels) > 0.4))
      return false;
    const cv::Mat1b around(dilated(paint.pixels, 2 * kShallow * view_.size) & ~dilated(object, 2) &
                           view_.seen);
    const auto is_near = [&](int i) {
      const Oklab colour = oklab_of(view_.pictures[side](i));
      if (!has_hue) return paint_distance(colour, paint.oklab, kOwnShading) < 1;
      return chroma_of(colour) >= kLeastChroma &&
             paint_distance(colour, paint.oklab, {1, 2.5F, 0.055F}) < 1;
    };
    return covered_share(pixels_where(around, is_near), around) > 0.45;
  }

  // None where the pixels are few or scattered.
  std::optional<Repainting> repainting_of(const cv::Mat1b& pixels) const {
    // What is not counted, such as a speck in the background's colour, must not break it up.
    const cv::Mat1b grown = dilated(pixels, radius_);
    const cv::Mat1b closed(eroded(cv::Mat1b(grown | ~object_), radius_) & grown);
    cv::Mat1b region(pixels.size(), 0);
    for (const cv::Mat1b& piece :
         components_of(opening(closed, radius_), least_pixels_ / (options_.same_places ? 1 : 2)))
      region |= piece & object_;
    const cv::Mat1b changed(region & pixels);
    if (cv::countNonZero(changed) < least_pixels_) return std::nullopt;
    return Repainting{commonest_paint(pictures_.source, changed),
                      commonest_paint(pictures_.target, changed), region, changed};
  }

  const JoinedView& view_;
  ColourOptions options_;
  double rim_;
  double radius_;
  BySide<ColourPicture> pictures_;
  cv::Mat1b object_;  // What is compared.
  cv::Mat1b whole_;   // What areas are shares of.
  double least_pixels_;
  cv::Mat3f lit_;   // The source's colours in the target's light.
  cv::Mat1b left_;  // What has changed, and no paint has claimed yet.
};

// From 0.2 for two like greys to 1 for a vivid colour. A new colour is noticed more than a lost
// one.
double vividness(const Repainting& change, double distance) {
  const double chroma = std::max(chroma_of(change.to.oklab), 0.5F * chroma_of(change.from.oklab));
  return std::clamp(chroma / 0.1, std::clamp(0.17 * distance, 0.2, 0.4), 1.0);
}

constexpr double kClearDistance = 2;

bool is_worth_naming(const Repainting& change, double area, double distance,
                     const ColourOptions& options) {
  constexpr double kLeastForOneName = 1.25;
  constexpr double kSilverFromBlack = 1.75;
  constexpr double kLeastAreaOfGrey = 0.5;  // Roads, shade and sheen are all grey.
  const auto& [from, to, region, changed] = change;
  const auto is_neutral = [](const Paint& paint) { return paint.basic <= BasicColour::white; };
  if (distance < 1 || (from.basic == to.basic && is_neutral(to) && to.basic != BasicColour::grey))
    return false;
  if (options.same_places) return true;
  const bool one_name = shade_name(from.oklab, from.basic) == shade_name(to.oklab, to.basic);
  const bool of_grey = from.basic == BasicColour::grey || to.basic == BasicColour::grey;
  if (one_name && distance < kLeastForOneName) return false;
  if (of_grey && is_neutral(from) && is_neutral(to) && distance < kSilverFromBlack &&
      area < kLeastAreaOfGrey)
    return false;
  return area * vividness(change, distance) * std::min(1.0, distance / kClearDistance) >=
         options.least_area * (one_name ? 2 : 1);
}

}  // namespace

Recolouring colour_changes(const JoinedView& view, const Light& light,
                           const GridPlacement& placement, const ColourOptions& options) {
  constexpr int kMostPaints = 5;
  // Beside the chief change, another must be clear and this telling.
  constexpr double kLeastShareOfFirst = 0.4;
  RepaintingSearch search(view, light, options);
  Recolouring result{{}, cv::Mat1b(view.grid(), 0)};
  std::vector<std::pair<Finding, double>> found;  // Each with its distance.
  for (int i = 0; i < kMostPaints && !search.is_done(); ++i) {
    const std::optional<Repainting> change = search.next();
    if (!change) continue;
    const auto& [from, to, region, changed] = *change;
    const double area = search.area_of(*change);
    const double distance = search.distance_of(*change);
    if (!is_worth_naming(*change, area, distance, options)) continue;

    const cv::Mat1b shown(search.with_rim(region) & view.objects.target);
    result.changed |= shown;
    Finding finding = finding_at(shown, placement);
    finding.kind = FindingKind::colour;
    finding.area = area;
    finding.strength =
        1 + 2 * std::sqrt(area) * std::min(distance, 3.0) * (1 + vividness(*change, distance));
    finding.colours = {{from.rgb, colour_name(from.basic)}, {to.rgb, colour_name(to.basic)}};
    search.state(finding, *change);
    found.emplace_back(std::move(finding), distance);
  }

  // The shade on a new paint may have another name, and is no second change.
  const auto is_shade = [&](const Finding& finding) {
    const NamedColour& to = finding.colours->to;
    return std::ranges::any_of(found, [&](const auto& one) {
      const NamedColour& other = one.first.colours->to;
      return one.first.area > finding.area &&
             (other.name == to.name || paint_distance(oklab_of(other.rgb), oklab_of(to.rgb),
                                                      {2 * kOwnShading.tone, 1.5F}) < 1.3);
    });
  };
  std::ranges::stable_sort(found, std::greater(),
                           [](const auto& one) { return one.first.strength; });
  for (const auto& [finding, distance] : found) {
    const bool is_telling = result.findings.empty() ||
                            (distance >= kClearDistance &&
                             finding.strength >= kLeastShareOfFirst * result.findings[0].strength);
    if (is_telling && !is_shade(finding)) result.findings.push_back(finding);
  }
  return result;
}

}  // namespace ads
