#include "core/align/dino/pose_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "core/base/parallel.h"
#include "core/image/resample.h"

namespace ads {
namespace {

constexpr int kPeekPatches = 130;
constexpr double kPoseTolerance = 0.16;  // Of the object's size.
// With less support than this, the upright reading may be a turned object.
constexpr double kLeastSupport = 0.25;
// A rival with this share of the best support is worth a look.
constexpr double kRivalSupport = 0.65;
constexpr size_t kMostRivals = 3;
constexpr double kCloseCall = 0.1;
constexpr double kMirrorHandicap = 0.045;
constexpr double kMirroredSilhouetteHandicap = 0.12;
constexpr double kTurnHandicap = 0.04;

// 1 for no turn, -1 for a half turn.
double uprightness(const Affine& pose) {
  const cv::Vec2d down = pose.linear * cv::Vec2d(0, 1);
  return down[1] / cv::norm(down);
}

double tolerance_for(const Subject& source) {
  const Described& own = source.patches;
  return kPoseTolerance * std::sqrt(cv::sum(own.object)[0]) * own.frame_from_grid.mean_scale();
}

std::optional<RobustAffine> fit_matches(const Subject& source, const std::vector<Match>& matches,
                                        bool mirrored) {
  return fit_affine_robustly(matches, {.tolerance = tolerance_for(source), .mirrored = mirrored});
}

}  // namespace

PoseSearch::PoseSearch(PatchNetwork& network, const Subject& source, const Sighting& target,
                       const std::stop_token& stop)
    : network_(network), source_(source), target_(target), stop_(stop) {
  propose(target.patches);
  for (const auto& [pose, support] : proposals_) {
    if (pose.determinant() > 0) unmirrored_ = pose;
  }
}

std::optional<Affine> PoseSearch::upright() {
  if (proposals_.empty() || proposals_[0].support < kLeastSupport ||
      uprightness(proposals_[0].source_from_target) < 0.7) {
    return std::nullopt;
  }
  const std::vector<Affine> rivals = distinct_rivals();
  return rivals.size() == 1 ? rivals[0] : best_of(rivals).pose;
}

std::vector<Affine> PoseSearch::any() {
  for (const double degrees : {90, 180, 270}) propose(turned_peek(degrees));
  if (proposals_.empty()) return {};
  const Reading best = best_of(distinct_rivals());
  // Tokens of a turned object often mistake its left for its right.
  const Point middle = source_.crop.image_from_crop(centre_of(source_.crop.size()));
  const Reading other = tried(about(middle, scaling(-1, 1)) * best.pose);
  if (std::abs(other.merit - best.merit) < kCloseCall) return {best.pose, other.pose};
  return {other.merit > best.merit ? other.pose : best.pose};
}

// Tokens name parts whichever way they face, so one set of matches serves both hands.
void PoseSearch::propose(const Described& target) {
  const std::vector<Match> matches = TokenMatcher(source_.patches, target).anywhere();
  std::array<std::optional<RobustAffine>, 2> fits;
  in_parallel(2, [&](int hand) { fits[hand] = fit_matches(source_, matches, hand == 1); });
  for (const auto& fit : fits) {
    if (fit) proposals_.push_back(*fit);
  }
  std::ranges::stable_sort(proposals_, std::greater(), &RobustAffine::support);
}

std::vector<Affine> PoseSearch::distinct_rivals() const {
  std::vector<Affine> rivals;
  for (const auto& [pose, support] : proposals_) {
    const auto repeats = std::bind_front(same_reading, pose);
    if (rivals.size() < kMostRivals && support >= kRivalSupport * proposals_[0].support &&
        std::ranges::none_of(rivals, repeats)) {
      rivals.push_back(pose);
    }
  }
  return rivals;
}

PoseSearch::Reading PoseSearch::best_of(const std::vector<Affine>& rivals) {
  std::vector<Reading> readings;
  readings.reserve(rivals.size());
  for (const Affine& pose : rivals) readings.push_back(tried(pose));
  return std::ranges::max(readings, {}, &Reading::merit);
}

// How like the source the target looks once it is put in the source's pose. That view also gives
// better matches, and so a better pose.
PoseSearch::Reading PoseSearch::tried(const Affine& source_from_target) {
  const Crop& own = source_.crop;
  Crop crop = crop_of(transformed_box(own.image_from_crop, bounds_of(own.size())), kPeekPatches);
  crop.image_from_crop = source_from_target.inverse() * crop.image_from_crop;
  const Described posed = peek(crop);
  const TokenMatcher matcher(source_.patches, posed);
  const auto fit =
      fit_matches(source_, matcher.near({source_from_target}, 3 * tolerance_for(source_)),
                  source_from_target.determinant() < 0);
  const Affine pose = fit ? fit->source_from_target : source_from_target;
  return {pose,
          likeness_of(source_.patches, posed, {pose}).parts - handicap(pose, Judged::by_tokens)};
}

Described PoseSearch::turned_peek(double degrees) {
  const cv::Rect2d box = with_margin(target_.object.box(), target_.image.size());
  Crop crop = crop_of(transformed_box(rotation(-degrees), box), kPeekPatches);
  crop.image_from_crop = rotation(degrees) * crop.image_from_crop;
  return peek(crop);
}

// A coarse look at the target through `crop`.
Described PoseSearch::peek(const Crop& crop) {
  return describe(
      network_.look(resample(target_.image.rgb, crop.image_from_crop, crop.size()), stop_),
      target_.object.sample(crop.image_from_crop, crop.size()), crop.image_from_grid());
}

bool same_reading(const Affine& a, const Affine& b) {
  const Affine between = a * b.inverse();
  return between.determinant() > 0 && uprightness(between) > 0.85;
}

double handicap(const Affine& source_from_target, Judged judged) {
  const double mirror = judged == Judged::by_tokens ? kMirrorHandicap : kMirroredSilhouetteHandicap;
  return (source_from_target.determinant() < 0 ? mirror : 0) +
         kTurnHandicap * std::min(1.0, 1 - uprightness(source_from_target));
}

}  // namespace ads
