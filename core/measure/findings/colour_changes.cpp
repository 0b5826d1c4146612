#include "core/measure/findings/colour_changes.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/measure/regions.h"
#include "core/measure/surroundings.h"

namespace ads {
namespace {

// One paint may show this much of a ratio of lightness within one picture.
constexpr Shading kOwnShading{0.5F};

constexpr double kRatherBackground = 1.4;

struct ColourPicture {
  cv::Mat3b rgb;
  cv::Mat3f oklab;
  cv::Mat1b names;
  cv::Mat1b object;
};

ColourPicture colour_picture(const cv::Mat3b& rgb, const cv::Mat1b& object) {
  ColourPicture picture{{}, {}, cv::Mat1b(rgb.size(), 0), object};
  cv::medianBlur(rgb, picture.rgb, 3);
  picture.oklab = oklab_of(picture.rgb, object);
  for (int i = 0; i < rgb.size().area(); ++i) {
    if (object(i) != 0) picture.names(i) = static_cast<uchar>(basic_colour(picture.oklab(i)));
  }
  return picture;
}

template <typename Test>
cv::Mat1b pixels_where(const cv::Mat1b& among, const Test& holds) {
  cv::Mat1b result(among.size(), 0);
  for (int i = 0; i < among.size().area(); ++i) {
    if (among(i) != 0 && holds(i)) result(i) = 255;
  }
  return result;
}

// A colour as it is shown, and the pixels that have it in light or in shade.
struct Paint {
  BasicColour basic;
  cv::Vec3b rgb;
  Oklab oklab;
  cv::Mat1b pixels;
};

cv::Vec3b median_colour(const cv::Mat3b& rgb, const cv::Mat1b& where) {
  std::array<std::array<int, 256>, 3> counts{};
  for (int i = 0; i < where.size().area(); ++i) {
    for (int c = 0; c < 3 && where(i) != 0; ++c) ++counts[c][rgb(i)[c]];
  }
  cv::Vec3b median;
  const int half = cv::countNonZero(where) / 2;
  for (int c = 0; c < 3; ++c) {
    for (int below = counts[c][0]; below <= half && median[c] < 255;)
      below += counts[c][++median[c]];
  }
  return median;
}

cv::Mat1b pixels_of(const Paint& paint, const ColourPicture& picture, const cv::Mat1b& among) {
  return pixels_where(among, [&](int i) {
    const float distance = paint_distance(picture.oklab(i), paint.oklab, kOwnShading);
    return distance < (picture.names(i) == static_cast<uchar>(paint.basic) ? 2 : 0.8);
  });
}

Paint commonest_paint(const ColourPicture& picture, const cv::Mat1b& among) {
  // Shade is greyer than its paint, so the eye goes by what is vivid.
  std::array<float, kBasicColours> votes{};
  for (int i = 0; i < among.size().area(); ++i) {
    if (among(i) == 0) continue;
    const Oklab& colour = picture.oklab(i);
    votes[picture.names(i)] += 0.5F + colour[0] + 4 * std::hypot(colour[1], colour[2]);
  }
  const auto name = std::ranges::max_element(votes) - votes.begin();
  Paint paint{static_cast<BasicColour>(name),
              median_colour(picture.rgb, cv::Mat1b(among & (picture.names == double(name)))),
              {},
              {}};
  paint.oklab = oklab_of(paint.rgb);
  paint.pixels = pixels_of(paint, picture, among);
  return paint;
}

// Whether the paint covers far more of its own object than of the other, for a change of that area.
bool is_peculiar(const Paint& paint, const BySide<ColourPicture>& pictures, Side own, double area) {
  const auto share = by_side([&](Side side) {
    const ColourPicture& picture = pictures[side];
    const auto is_near = [&](int i) {
      return paint_distance(picture.oklab(i), paint.oklab, kOwnShading) < 0.8;
    };
    return covered_share(pixels_where(picture.object, is_near), picture.object);
  });
  return share[own] > 1.6 * share[other(own)] && share[own] - share[other(own)] > 0.4 * area;
}

float chroma_of(const Paint& paint) {
  return std::hypot(paint.oklab[1], paint.oklab[2]);
}

// For two shades of one name, such as "darker".
QString comparative(const Paint& from, const Paint& to) {
  const cv::Vec2f was = chromaticity(from.oklab);
  const cv::Vec2f is = chromaticity(to.oklab);
  const double fuller = cv::norm(is) - cv::norm(was);
  const double aside = std::sqrt(std::max(0.0, (is - was).ddot(is - was) - fuller * fuller));
  const double lighter = 0.15 * std::log(to.oklab[0] / from.oklab[0]);
  if (std::abs(lighter) > std::max(aside, std::abs(fuller)))
    return lighter > 0 ? "lighter" : "darker";
  if (std::abs(fuller) > aside) return fuller > 0 ? "more vivid" : "duller";
  const cv::Vec2f turn = is / cv::norm(is) - was / cv::norm(was);
  if (std::abs(turn[0]) > std::abs(turn[1])) return turn[0] > 0 ? "redder" : "greener";
  return turn[1] > 0 ? "yellower" : "bluer";
}

QString extent_words(const cv::Mat1b& region, const cv::Mat1b& object, double area) {
  const cv::Rect whole = cv::boundingRect(object);
  const Point middle = region_centroid(region);
  const Point off = middle - region_centroid(object);
  const cv::Moments m = cv::moments(region, true);
  const cv::Moments all = cv::moments(object, true);
  // In standard deviations of the object along each axis.
  const Point aside(off.x / std::sqrt(all.mu20 / all.m00 + 1),
                    off.y / std::sqrt(all.mu02 / all.m00 + 1));
  if (area > 0.75) return "it";
  if (area > 0.55) return "most of it";
  if (area > 0.14 && cv::norm(aside) > 0.55) return end_words(aside, whole);
  const double spread = (m.mu20 + m.mu02) / m.m00 / ((all.mu20 + all.mu02) / all.m00);
  if (spread > 0.6) return area > 0.3 ? "much of it" : "some of it";
  if (area > 0.14) return "the middle";
  return "a patch " + place_words(middle, whole);
}

// One paint in place of another.
struct Repainting {
  Paint from;
  Paint to;
  cv::Mat1b region;
  cv::Mat1b changed;  // Those of its pixels that differ.
};

// It names a second former paint if that is common too.
QString colour_words(const Repainting& change, const ColourPicture& source) {
  const auto& [from, to, region, changed] = change;
  const QString is = shade_name(to.oklab, to.basic);
  QString was = shade_name(from.oklab, from.basic);
  if (is == was || (from.basic == to.basic && is == colour_name(to.basic) && was.contains(' ')))
    return QString("is a %1 %2 than it was").arg(comparative(from, to), colour_name(to.basic));
  if (covered_share(from.pixels, changed) < 0.7) {
    const Paint next = commonest_paint(source, cv::Mat1b(changed & ~from.pixels));
    if (covered_share(next.pixels, changed) > 0.22 && next.basic != from.basic &&
        next.basic != to.basic)
      was += " and " + shade_name(next.oklab, next.basic);
  }
  return QString("is %1 where it was %2").arg(is, was);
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
          const cv::Mat1f odds = background_odds(view, side);
          cv::Mat1b object = without_background(view.objects[side], odds);
          // What shows through a wheel or a chair's back, and no shared surface rules that out.
          if (!options.same_places) object &= ~opening(odds > kRatherBackground, 1);
          return colour_picture(view.pictures[side], eroded(cv::Mat1b(object & view.seen), rim_));
        })),
        object_(pictures_.source.object & pictures_.target.object),
        least_pixels_(std::max(12.0, options.least_area * cv::countNonZero(object_))),
        lit_(oklab_of(relit(pictures_.source.rgb, pictures_.target.rgb, light), object_)),
        left_(pixels_where(object_, [this](int i) {
          const Oklab& now = pictures_.target.oklab(i);
          return paint_distance(lit_(i), now, options_.shading) > 0.85 &&
                 paint_distance(pictures_.source.oklab(i), now, options_.shading) > 0.7;
        })) {}

  bool is_done() const { return cv::countNonZero(left_) < least_pixels_; }

  std::optional<Repainting> next() {
    const cv::Mat1b own = commonest_paint(pictures_.target, left_).pixels;
    left_ &= ~own;
    std::optional<Repainting> change = repainting_of(own);
    if (!change || options_.same_places) return change;
    if (is_background(change->from, Side::source) || is_background(change->to, Side::target))
      return std::nullopt;
    const auto peculiar = [&](const Paint& paint, Side side) {
      return is_peculiar(paint, pictures_, side, area_of(*change));
    };
    if (peculiar(change->to, Side::target)) return change;
    // A colour that both have may still have taken the place of one that is gone.
    change = repainting_of(change->from.pixels);
    return change && peculiar(change->from, Side::source) ? change : std::nullopt;
  }

  double area_of(const Repainting& change) const { return covered_share(change.region, object_); }

  // As they are shown, or in one light if that is less.
  double distance_of(const Repainting& change) const {
    const cv::Scalar lit = cv::mean(lit_, change.from.pixels);
    return std::min(
        paint_distance(change.from.oklab, change.to.oklab, options_.shading),
        paint_distance(cv::Vec3d(lit[0], lit[1], lit[2]), change.to.oklab, options_.shading));
  }

  void state(Finding& finding, const Repainting& change) const {
    set_statement(finding, extent_words(change.region, object_, area_of(change)),
                  colour_words(change, pictures_.source));
  }

  cv::Mat1b with_rim(const cv::Mat1b& region) const { return dilated(region, rim_ + 1); }

 private:
  // Masks take in shadows and gaps, which lie near the outline and have the surroundings' hue.
  bool is_background(const Paint& paint, Side side) const {
    constexpr double kShallow = 0.12;
    const cv::Mat1b& object = view_.objects[side];
    if (covered_share(paint.pixels, object_) > 0.3 ||
        covered_share(eroded(object, kShallow * view_.size), paint.pixels) > 0.4)
      return false;
    const cv::Mat1b around(dilated(paint.pixels, 2 * kShallow * view_.size) & ~dilated(object, 2) &
                           view_.seen);
    const auto is_near = [&](int i) {
      return paint_distance(oklab_of(view_.pictures[side](i)), paint.oklab, {0.7F, 2}) < 1;
    };
    return covered_share(pixels_where(around, is_near), around) > 0.5;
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
  cv::Mat1b object_;
  double least_pixels_;
  cv::Mat3f lit_;   // The source's colours in the target's light.
  cv::Mat1b left_;  // What has changed, and no paint has claimed yet.
};

// From 0.2 for two greys to 1 for a vivid colour. A new colour is noticed more than a lost one.
double vividness(const Repainting& change) {
  return std::clamp(std::max(chroma_of(change.to), 0.6F * chroma_of(change.from)) / 0.1, 0.2, 1.0);
}

}  // namespace

Recolouring colour_changes(const JoinedView& view, const Light& light,
                           const GridPlacement& placement, const ColourOptions& options) {
  constexpr int kMostPaints = 5;
  // Beside the chief change, another must be this telling, and of paints this far apart.
  constexpr double kLeastShareOfFirst = 0.4;
  constexpr double kClearDistance = 2;
  constexpr double kLeastForOneName = 1.25;
  RepaintingSearch search(view, light, options);
  Recolouring result{{}, cv::Mat1b(view.grid(), 0)};
  for (int i = 0; i < kMostPaints && !search.is_done(); ++i) {
    const std::optional<Repainting> change = search.next();
    if (!change) continue;
    const auto& [from, to, region, changed] = *change;
    const double area = search.area_of(*change);
    const double distance = search.distance_of(*change);
    const bool one_name = shade_name(from.oklab, from.basic) == shade_name(to.oklab, to.basic);
    if (distance < (one_name && !options.same_places ? kLeastForOneName : 1)) continue;
    if (!options.same_places &&
        area * vividness(*change) * std::min(1.0, distance / kClearDistance) <
            options.least_area * (one_name ? 2 : 1))
      continue;
    if (one_name && (to.basic == BasicColour::black || to.basic == BasicColour::white)) continue;

    const cv::Mat1b shown(search.with_rim(region) & view.objects.target);
    result.changed |= shown;
    Finding finding = finding_at(shown, placement);
    finding.kind = FindingKind::colour;
    finding.area = area;
    finding.strength = 1 + 2 * std::sqrt(area) * std::min(distance, 3.0) * (1 + vividness(*change));
    finding.colours = {{from.rgb, colour_name(from.basic)}, {to.rgb, colour_name(to.basic)}};
    search.state(finding, *change);
    // The shade on a new paint may have another name, and is no second change.
    const bool is_echo = std::ranges::any_of(result.findings, [&](const Finding& earlier) {
      const Oklab paint = oklab_of(earlier.colours->to.rgb);
      return distance < kClearDistance || earlier.colours->to.name == finding.colours->to.name ||
             paint_distance(paint, to.oklab, {2 * kOwnShading.tone, 1.5F}) < 1.3;
    });
    if (!is_echo) result.findings.push_back(finding);
  }
  std::ranges::stable_sort(result.findings, std::greater(), &Finding::strength);
  if (!result.findings.empty()) {
    const double least = kLeastShareOfFirst * result.findings.front().strength;
    std::erase_if(result.findings, [least](const Finding& f) { return f.strength < least; });
  }
  return result;
}

}  // namespace ads
