#include "core/measure/findings/difference_map.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/image/regions.h"
#include "core/measure/findings/flaw_words.h"

namespace ads {
namespace {

// Lengths are shares of the root of the object's area.
constexpr double kJoiningGap = 0.025;
constexpr double kNearObject = 0.1;  // An automatic mask can miss this much of it.
constexpr double kFurthestMove = 0.25;
// A place reaches as far as this strength, and this share of its own peak.
constexpr double kSkirtStrength = 0.6;
constexpr double kSkirtShare = 0.25;
// Among strong places it must reach more, up to this, or they would all run together.
constexpr double kMostSkirtStrength = 1.5;
// Beside a far stronger finding, a weak one is mostly its echo in the warp or the light.
constexpr double kLeastShareOfWorst = 0.2;

double share_on(const cv::Mat1b& region, const FlawSpot& spot) {
  return cv::mean(region(spot.box), spot.pixels)[0] / 255;
}

// Automatic masks miss thin parts and fill small gaps, so the pictures decide what they leave open.
FindingKind kind_of(const DifferenceMap& differences, const FlawSpot& spot) {
  if (cv::norm(differences.moved(spot.box), cv::NORM_INF, spot.pixels) >= 1)
    return FindingKind::moved;
  const auto on = by_side([&](Side side) { return share_on(differences.objects[side], spot); });
  if (std::min(on.source, on.target) > 0.6) return FindingKind::changed;
  if (std::abs(on.source - on.target) > 0.35)
    return on.source > on.target ? FindingKind::missing : FindingKind::added;
  const BySide<double> stands_out = prominence(
      differences, spot, cv::Mat1b(~(differences.objects.source | differences.objects.target)));
  return stands_out.source > stands_out.target ? FindingKind::missing : FindingKind::added;
}

std::vector<FlawSpot> spots_in(const DifferenceMap& differences, const cv::Mat1f& strength,
                               const cv::Mat1b& near_object, double size) {
  const double skirt = std::clamp(cv::norm(strength, cv::NORM_INF, near_object) / 2, kSkirtStrength,
                                  kMostSkirtStrength);
  cv::Mat1i labels;
  cv::Mat1i stats;
  cv::Mat centres;
  const int count = cv::connectedComponentsWithStats(
      dilated_by_square(strength >= skirt, kJoiningGap * size / 2), labels, stats, centres);
  std::vector<FlawSpot> spots;
  for (int label = 1; label < count; ++label) {
    const cv::Rect box(stats(label, cv::CC_STAT_LEFT), stats(label, cv::CC_STAT_TOP),
                       stats(label, cv::CC_STAT_WIDTH), stats(label, cv::CC_STAT_HEIGHT));
    const cv::Mat1b own = labels(box) == label;
    const double peak = cv::norm(strength(box), cv::NORM_INF, own);
    const cv::Mat1b pixels(own & (strength(box) >= std::max(skirt, kSkirtShare * peak)));
    if (cv::countNonZero(pixels & near_object(box)) == 0) continue;
    const cv::Rect tight = cv::boundingRect(pixels);
    FlawSpot spot{
        .box = tight + box.tl(), .pixels = pixels(tight), .strength = peak, .colours = {}};
    spot.colours = by_side(
        [&](Side side) { return cv::mean(differences.pictures[side](spot.box), spot.pixels); });
    spots.push_back(spot);
  }
  std::ranges::stable_sort(spots, std::greater(), &FlawSpot::strength);
  return spots;
}

// A part that the warp has not followed is missing in one place, and added nearby in its colours.
bool is_one_move(const FlawSpot& a, const FlawSpot& b, double size) {
  constexpr double kLikeColour = 45;
  if (a.kind == b.kind || a.kind == FindingKind::changed || b.kind == FindingKind::changed)
    return false;
  if (cv::norm(a.middle() - b.middle()) > kFurthestMove * size) return false;
  const auto own = [](const FlawSpot& spot) {
    return spot.colours[spot.kind == FindingKind::missing ? Side::source : Side::target];
  };
  return cv::norm(own(a) - own(b)) < kLikeColour;
}

void join_moves(std::vector<FlawSpot>& spots, double size) {
  for (size_t i = 0; i < spots.size(); ++i) {
    for (size_t j = spots.size() - 1; j > i; --j) {
      if (!is_one_move(spots[i], spots[j], size)) continue;
      const cv::Rect both = spots[i].box | spots[j].box;
      cv::Mat1b pixels(both.size(), 0);
      for (const FlawSpot& part : {spots[i], spots[j]})
        pixels(part.box - both.tl()).setTo(255, part.pixels);
      spots[i] = {FindingKind::moved, both, pixels, spots[i].strength, spots[i].colours};
      spots.erase(spots.begin() + static_cast<ptrdiff_t>(j));
    }
  }
}

// The strong places that touch an object, the strongest first.
struct StrongPlaces {
  std::vector<FlawSpot> spots;
  double worst = 0;
  double size = 0;
};

StrongPlaces strong_places(const DifferenceMap& differences) {
  const double size = std::sqrt(cv::countNonZero(differences.objects.source));
  const cv::Mat1f strength(cv::max(differences.surface, differences.moved));
  const cv::Mat1b near_object = dilated_by_square(
      cv::Mat1b(differences.objects.source | differences.objects.target), kNearObject * size);
  const std::vector<FlawSpot> spots = spots_in(differences, strength, near_object, size);
  // A stronger place near the object that is no spot belongs to one that lies beyond.
  const double nearby = std::min(kSkirtStrength, cv::norm(strength, cv::NORM_INF, near_object));
  return {spots, spots.empty() ? nearby : spots.front().strength, size};
}

}  // namespace

double worst_in(const DifferenceMap& differences) {
  return strong_places(differences).worst;
}

std::vector<Finding> flaws_in(const DifferenceMap& differences, const GridPlacement& placement,
                              int most) {
  StrongPlaces places = strong_places(differences);
  std::vector<FlawSpot>& spots = places.spots;
  std::erase_if(spots, [&](const FlawSpot& spot) {
    return spot.strength < std::max(1.0, kLeastShareOfWorst * places.worst);
  });
  // However few are asked for, since two spots may be one move.
  spots.resize(std::min<size_t>(spots.size(), size_t{2} * kMostFindings));
  for (FlawSpot& spot : spots) spot.kind = kind_of(differences, spot);
  join_moves(spots, places.size);
  spots.resize(std::min<size_t>(spots.size(), most));

  std::vector<Finding> findings;
  for (const FlawSpot& spot : spots) {
    Finding& finding = findings.emplace_back(finding_at(spot.pixels, placement, spot.box.tl()));
    finding.kind = spot.kind;
    finding.area = cv::countNonZero(spot.pixels) / (places.size * places.size);
    finding.strength = spot.strength;
    word_flaw(finding, flaw_noun(differences, spot, finding.area), spot.middle(),
              differences.objects.source);
  }
  return findings;
}

}  // namespace ads
