#include "core/align/pose_search.h"

#include <algorithm>
#include <cmath>
#include <functional>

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

class PoseSearch {
 public:
  PoseSearch(PatchNetwork& network, const Subject& source, const Sighting& target,
             const std::stop_token& stop)
      : network_(network), source_(source), target_(target), stop_(stop) {}

  std::optional<Affine> upright() {
    propose(target_.patches);
    if (proposals_.empty() || proposals_[0].support < kLeastSupport ||
        uprightness(proposals_[0].source_from_target) < 0.7) {
      return std::nullopt;
    }
    const std::vector<Affine> rivals = distinct_rivals();
    return rivals.size() == 1 ? rivals[0] : best_of(rivals).pose;
  }

  std::vector<Affine> any() {
    propose(target_.patches);
    for (const double degrees : {90, 180, 270}) propose(turned_peek(degrees));
    if (proposals_.empty()) return {};
    const Reading best = best_of(distinct_rivals());
    // Tokens of a turned object often mistake its left for its right.
    const Reading other = tried(facing_the_other_way(best.pose));
    if (std::abs(other.merit - best.merit) < kCloseCall) return {best.pose, other.pose};
    return {other.merit > best.merit ? other.pose : best.pose};
  }

 private:
  struct Reading {
    Affine pose;
    double merit;
  };

  // Tokens name parts whichever way they face, so one set of matches serves both hands.
  void propose(const Described& target) {
    const std::vector<Match> matches = TokenMatcher(source_.patches, target).anywhere();
    for (const bool mirrored : {false, true}) {
      const auto fit = fit_matches(source_, matches, mirrored);
      if (fit) proposals_.push_back(*fit);
    }
    std::ranges::stable_sort(proposals_, std::greater(), &RobustAffine::support);
  }

  std::vector<Affine> distinct_rivals() const {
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

  Reading best_of(const std::vector<Affine>& rivals) {
    std::vector<Reading> readings;
    readings.reserve(rivals.size());
    for (const Affine& pose : rivals) readings.push_back(tried(pose));
    return std::ranges::max(readings, {}, &Reading::merit);
  }

  Affine facing_the_other_way(const Affine& source_from_target) const {
    const Point middle = source_.crop.image_from_crop(centre_of(source_.crop.size()));
    return about(middle, scaling(-1, 1)) * source_from_target;
  }

  // A coarse look at the target through `crop`.
  Described peek(const Crop& crop, const cv::Mat1b& object) {
    return describe(
        network_.look(resample(target_.image.rgb, crop.image_from_crop, crop.size()), stop_),
        object, crop.image_from_grid());
  }

  Described turned_peek(double degrees) {
    const cv::Rect2d box = with_margin(target_.object.box(), target_.image.size());
    Crop crop = crop_of(transformed_box(rotation(-degrees), box), kPeekPatches);
    crop.image_from_crop = rotation(degrees) * crop.image_from_crop;
    return peek(crop, target_.object.sample(crop.image_from_crop, crop.size()));
  }

  // How like the source the target looks once it is put in the source's pose. That view also gives
  // better matches, and so a better pose.
  Reading tried(const Affine& source_from_target) {
    const Crop& own = source_.crop;
    Crop crop = crop_of(transformed_box(own.image_from_crop, bounds_of(own.size())), kPeekPatches);
    crop.image_from_crop = source_from_target.inverse() * crop.image_from_crop;
    const Described posed = peek(crop, target_.object.sample(crop.image_from_crop, crop.size()));
    const TokenMatcher matcher(source_.patches, posed);
    const auto fit =
        fit_matches(source_, matcher.near({source_from_target}, 3 * tolerance_for(source_)),
                    source_from_target.determinant() < 0);
    const Affine pose = fit ? fit->source_from_target : source_from_target;
    return {pose, matcher.likeness({pose}).parts - handicap(pose)};
  }

  PatchNetwork& network_;
  const Subject& source_;
  const Sighting& target_;
  const std::stop_token& stop_;
  std::vector<RobustAffine> proposals_;  // The best supported first.
};

}  // namespace

double handicap(const Affine& source_from_target) {
  return (source_from_target.determinant() < 0 ? kMirrorHandicap : 0) +
         kTurnHandicap * std::min(1.0, 1 - uprightness(source_from_target));
}

bool same_reading(const Affine& a, const Affine& b) {
  const Affine between = a * b.inverse();
  return between.determinant() > 0 && uprightness(between) > 0.85;
}

std::optional<Affine> upright_pose(PatchNetwork& network, const Subject& source,
                                   const Sighting& target, const std::stop_token& stop) {
  return PoseSearch(network, source, target, stop).upright();
}

std::optional<Affine> unmirrored_pose(const Subject& source, const Sighting& target) {
  const auto fit =
      fit_matches(source, TokenMatcher(source.patches, target.patches).anywhere(), false);
  return fit ? std::optional(fit->source_from_target) : std::nullopt;
}

std::vector<Affine> any_pose(PatchNetwork& network, const Subject& source, const Sighting& target,
                             const std::stop_token& stop) {
  return PoseSearch(network, source, target, stop).any();
}

}  // namespace ads
