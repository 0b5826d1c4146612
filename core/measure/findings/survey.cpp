#include "core/measure/findings/survey.h"

#include <algorithm>
#include <cmath>

#include <QStringList>

#include <opencv2/imgproc.hpp>

#include "core/measure/findings/pixel_difference.h"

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

struct Spot {
  FindingKind kind = FindingKind::changed;
  cv::Rect box;
  cv::Mat1b pixels;  // Within the box.
  double strength = 0;
  BySide<cv::Scalar> colours;
};

cv::Mat1b grown(const cv::Mat1b& region, double reach) {
  const int side = 2 * std::max(1, cvRound(reach)) + 1;
  cv::Mat1b result;
  cv::dilate(region, result, cv::Mat1b(side, side, 1));
  return result;
}

double share_on(const cv::Mat1b& region, const Spot& spot) {
  return cv::mean(region(spot.box), spot.pixels)[0] / 255;
}

// How far each picture stands out there from what lies around, in grey levels.
BySide<double> prominence(const Survey& survey, const Spot& spot, const cv::Mat1b& among) {
  constexpr int kRing = 5;
  const cv::Rect around = (spot.box + cv::Size(2 * kRing, 2 * kRing) - cv::Point(kRing, kRing)) &
                          cv::Rect({}, among.size());
  cv::Mat1b own(around.size(), 0);
  spot.pixels.copyTo(own(spot.box - around.tl()));
  const cv::Mat1b ring(grown(own, kRing) & ~grown(own, 2) & among(around));
  return by_side([&](Side side) {
    const cv::Mat3b picture = survey.pictures[side](around);
    cv::Mat apart;
    cv::absdiff(picture, cv::mean(picture, ring), apart);
    return cv::norm(cv::mean(apart, own));
  });
}

// Automatic masks miss thin parts and fill small gaps, so the pictures decide what they leave open.
FindingKind kind_of(const Survey& survey, const Spot& spot) {
  if (cv::norm(survey.moved(spot.box), cv::NORM_INF, spot.pixels) >= 1) return FindingKind::moved;
  const auto on = by_side([&](Side side) { return share_on(survey.objects[side], spot); });
  if (std::min(on.source, on.target) > 0.6) return FindingKind::changed;
  if (std::abs(on.source - on.target) > 0.35)
    return on.source > on.target ? FindingKind::missing : FindingKind::added;
  const BySide<double> stands_out =
      prominence(survey, spot, cv::Mat1b(~(survey.objects.source | survey.objects.target)));
  return stands_out.source > stands_out.target ? FindingKind::missing : FindingKind::added;
}

std::vector<Spot> spots_in(const Survey& survey, const cv::Mat1f& strength,
                           const cv::Mat1b& near_object, double size) {
  const double skirt = std::clamp(cv::norm(strength, cv::NORM_INF, near_object) / 2, kSkirtStrength,
                                  kMostSkirtStrength);
  cv::Mat1i labels;
  cv::Mat1i stats;
  cv::Mat centres;
  const int count = cv::connectedComponentsWithStats(
      grown(strength >= skirt, kJoiningGap * size / 2), labels, stats, centres);
  std::vector<Spot> spots;
  for (int label = 1; label < count; ++label) {
    const cv::Rect box(stats(label, cv::CC_STAT_LEFT), stats(label, cv::CC_STAT_TOP),
                       stats(label, cv::CC_STAT_WIDTH), stats(label, cv::CC_STAT_HEIGHT));
    const cv::Mat1b own = labels(box) == label;
    const double peak = cv::norm(strength(box), cv::NORM_INF, own);
    const cv::Mat1b pixels(own & (strength(box) >= std::max(skirt, kSkirtShare * peak)));
    if (cv::countNonZero(pixels & near_object(box)) == 0) continue;
    const cv::Rect tight = cv::boundingRect(pixels);
    Spot spot{.box = tight + box.tl(), .pixels = pixels(tight), .strength = peak, .colours = {}};
    spot.colours =
        by_side([&](Side side) { return cv::mean(survey.pictures[side](spot.box), spot.pixels); });
    spots.push_back(spot);
  }
  std::ranges::stable_sort(spots, std::greater(), &Spot::strength);
  return spots;
}

Point middle_of(const cv::Rect& box) {
  return Point(box.tl() + box.br() - cv::Point(1, 1)) / 2;
}

// A part that the warp has not followed is missing in one place, and added nearby in its colours.
bool is_one_move(const Spot& a, const Spot& b, double size) {
  constexpr double kLikeColour = 45;
  if (a.kind == b.kind || a.kind == FindingKind::changed || b.kind == FindingKind::changed)
    return false;
  if (cv::norm(middle_of(a.box) - middle_of(b.box)) > kFurthestMove * size) return false;
  const auto own = [](const Spot& spot) {
    return spot.colours[spot.kind == FindingKind::missing ? Side::source : Side::target];
  };
  return cv::norm(own(a) - own(b)) < kLikeColour;
}

void join_moves(std::vector<Spot>& spots, double size) {
  for (size_t i = 0; i < spots.size(); ++i) {
    for (size_t j = spots.size() - 1; j > i; --j) {
      if (!is_one_move(spots[i], spots[j], size)) continue;
      const cv::Rect both = spots[i].box | spots[j].box;
      cv::Mat1b pixels(both.size(), 0);
      for (const Spot& part : {spots[i], spots[j]})
        pixels(part.box - both.tl()).setTo(255, part.pixels);
      spots[i] = {FindingKind::moved, both, pixels, spots[i].strength, spots[i].colours};
      spots.erase(spots.begin() + static_cast<ptrdiff_t>(j));
    }
  }
}

// The spot's pixels that differ most. Coarse scales widen it, and would hide that it is a line.
cv::Mat1b core_of(const Survey& survey, const Spot& spot) {
  cv::Mat apart;
  cv::absdiff(survey.pictures.source(spot.box), survey.pictures.target(spot.box), apart);
  apart = greatest_channel(apart);
  return cv::Mat1b(spot.pixels & (apart >= cv::norm(apart, cv::NORM_INF, spot.pixels) / 2));
}

QString surface_words(const Survey& survey, const Spot& spot, double area) {
  const BySide<double> stands_out = prominence(survey, spot, survey.objects.source);
  if (stands_out.source > 2 * stands_out.target) return "A detail that is gone";
  const cv::Scalar change = spot.colours.target - spot.colours.source;
  const double lighter = (change[0] + change[1] + change[2]) / 3;
  const double hue = cv::norm(change - cv::Scalar(lighter, lighter, lighter));
  const cv::Moments m = cv::moments(core_of(survey, spot), true);
  const double spread = m.mu20 + m.mu02;
  const bool thin = m.mu20 * m.mu02 - m.mu11 * m.mu11 < 0.04 * spread * spread;
  const QString noun = thin ? "line" : area > 0.01 ? "patch" : "mark";
  if (hue > 1.2 * std::abs(lighter)) return "A " + noun + " of another colour";
  return (lighter > 0 ? "A light " : "A dark ") + noun;
}

QString place_words(Point at, const cv::Rect& object) {
  const auto third = [](double value, int start, int length) {
    return std::clamp(cvFloor(3 * (value - start) / length), 0, 2);
  };
  return std::array{"upper left",   "at the top", "upper right",   "on the left", "in the middle",
                    "on the right", "lower left", "at the bottom", "lower right"}
      .at(3 * third(at.y, object.y, object.height) + third(at.x, object.x, object.width));
}

Finding finding_of(const Survey& survey, const Spot& spot, double size) {
  const double area = cv::countNonZero(spot.pixels) / (size * size);
  const QString what = spot.kind == FindingKind::changed   ? surface_words(survey, spot, area)
                       : spot.kind == FindingKind::missing ? "A missing part"
                       : spot.kind == FindingKind::added   ? "An added part"
                                                           : "A part out of place";
  const cv::Rect2d box =
      transformed_box(survey.target_from_grid, bounds_of(spot.box.size()) + Point(spot.box.tl()));
  const cv::Rect pixels(cv::Point(cvFloor(box.x + 0.5), cvFloor(box.y + 0.5)),
                        cv::Point(cvCeil(box.br().x + 0.5), cvCeil(box.br().y + 0.5)));
  return {spot.kind, pixels & cv::Rect({}, survey.target), area, spot.strength,
          what + ", " + place_words(middle_of(spot.box), cv::boundingRect(survey.objects.source))};
}

}  // namespace

Differences differences_in(const Survey& survey) {
  const double size = std::sqrt(cv::countNonZero(survey.objects.source));
  const cv::Mat1f strength(cv::max(survey.surface, survey.moved));
  const cv::Mat1b near_object =
      grown(survey.objects.source | survey.objects.target, kNearObject * size);
  std::vector<Spot> spots = spots_in(survey, strength, near_object, size);

  // A stronger place near the object that is no spot belongs to one that lies beyond.
  const double nearby = std::min(kSkirtStrength, cv::norm(strength, cv::NORM_INF, near_object));
  Differences result{spots.empty() ? nearby : spots.front().strength, {}};
  std::erase_if(spots, [&](const Spot& spot) {
    return spot.strength < std::max(1.0, kLeastShareOfWorst * result.worst);
  });
  spots.resize(std::min(spots.size(), 2 * kMostFindings));
  for (Spot& spot : spots) spot.kind = kind_of(survey, spot);
  join_moves(spots, size);
  spots.resize(std::min(spots.size(), kMostFindings));
  for (const Spot& spot : spots) result.findings.push_back(finding_of(survey, spot, size));
  return result;
}

}  // namespace ads
