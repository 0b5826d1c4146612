#include "core/measure/findings/flaw_words.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/image/regions.h"
#include "core/measure/appearance/colour_names.h"
#include "core/measure/findings/pixel_difference.h"

namespace ads {
namespace {

// A spot and a ring around it, within `box`.
struct RingedSpot {
  cv::Rect box;
  cv::Mat1b own;
  cv::Mat1b ring;
};

RingedSpot ringed(const FlawSpot& spot, const cv::Mat1b& among) {
  constexpr int kRing = 5;
  const cv::Rect box = (spot.box + cv::Size(2 * kRing, 2 * kRing) - cv::Point(kRing, kRing)) &
                       cv::Rect({}, among.size());
  cv::Mat1b own(box.size(), 0);
  spot.pixels.copyTo(own(spot.box - box.tl()));
  return {box, own,
          cv::Mat1b(dilated_by_square(own, kRing) & ~dilated_by_square(own, 2) & among(box))};
}

// The spot's pixels that differ most. Coarse scales widen it, and would hide that it is a line.
cv::Mat1b core_of(const DifferenceMap& differences, const FlawSpot& spot) {
  const auto& [source, target] = differences.pictures;
  const cv::Mat1b apart = greatest_difference(source(spot.box), target(spot.box));
  return cv::Mat1b(spot.pixels & (apart >= cv::norm(apart, cv::NORM_INF, spot.pixels) / 2));
}

QString surface_noun(const DifferenceMap& differences, const FlawSpot& spot, double area) {
  const BySide<double> stands_out = prominence(differences, spot, differences.objects.source);
  if (stands_out.source > 2 * stands_out.target) return "a detail that is gone";
  const cv::Mat1b core = core_of(differences, spot);
  const cv::Moments m = cv::moments(core, true);
  const double spread = m.mu20 + m.mu02;
  const bool thin = m.mu20 * m.mu02 - m.mu11 * m.mu11 < 0.04 * spread * spread;
  const QString noun = thin ? "line" : area > 0.01 ? "patch" : "mark";

  const Oklab now = mean_oklab(differences.pictures.target(spot.box), core);
  const Oklab lit = mean_oklab(differences.pictures.source(spot.box), core);
  const Oklab unlit = mean_oklab(differences.unlit_source(spot.box), core);
  const cv::Scalar change = spot.colours.target - spot.colours.source;
  const double lighter = (change[0] + change[1] + change[2]) / 3;
  const bool other_hue =
      cv::norm(change - cv::Scalar(lighter, lighter, lighter)) > 1.2 * std::abs(lighter);
  if (other_hue) {
    const BasicColour basic = basic_colour(now);
    if (basic == basic_colour(lit) || basic == basic_colour(unlit))
      return "a " + noun + " of another colour";
    return (basic == BasicColour::orange ? "an " : "a ") + colour_name(basic) + ' ' + noun;
  }
  // Light or dark against what it was, and either as that was shown or against what lies around.
  const auto [box, own, ring] = ringed(spot, differences.objects.source);
  const float step = now[0] - lit[0];
  const float from_ring = now[0] - mean_oklab(differences.pictures.target(box), ring)[0];
  const bool is_plain = stands_out.target > 2 * stands_out.source && step * from_ring > 0;
  if (!is_plain && step * (now[0] - unlit[0]) <= 0) return "a " + noun + " that differs";
  return (step > 0 ? "a light " : "a dark ") + noun;
}

}  // namespace

BySide<double> prominence(const DifferenceMap& differences, const FlawSpot& spot,
                          const cv::Mat1b& among) {
  const RingedSpot around = ringed(spot, among);
  return by_side([&](Side side) {
    const cv::Mat3b picture = differences.pictures[side](around.box);
    cv::Mat apart;
    cv::absdiff(picture, cv::mean(picture, around.ring), apart);
    return cv::norm(cv::mean(apart, around.own));
  });
}

QString flaw_noun(const DifferenceMap& differences, const FlawSpot& spot, double area) {
  if (spot.kind == FindingKind::changed) return surface_noun(differences, spot, area);
  if (spot.kind == FindingKind::moved) return "a part out of place";
  return spot.kind == FindingKind::missing ? "a missing part" : "an added part";
}

void word_flaw(Finding& finding, const QString& noun, Point at, const cv::Mat1b& object) {
  const QString place = place_words(at, cv::boundingRect(object));
  const QString lacks = finding.kind == FindingKind::missing ? "lacks a part"
                        : noun.endsWith("is gone")           ? "lacks a detail"
                                                             : QString();
  set_statement(finding, "it", (lacks.isEmpty() ? "has " + noun : lacks) + ' ' + place);
  const bool is_corner = place.contains("upper") || place.contains("lower");
  finding.text = 'A' + noun.mid(1) + ", " + (is_corner ? place.section(' ', 2) : place);
}

}  // namespace ads
