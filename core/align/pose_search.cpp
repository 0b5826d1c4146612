#include "core/align/pose_search.h"

#include <algorithm>
#include <cmath>

#include "core/image/resample.h"

namespace ads {
namespace {

constexpr int kPeekPatches = 130;
constexpr double kPoseTolerance = 0.16;  // Of the object's size.
// With less support than this, the upright reading may be a turned object.
constexpr double kGoodSupport = 0.5;
// A rival with this share of the best support is worth a look.
constexpr double kRivalSupport = 0.6;
constexpr size_t kMostRivals = 4;
// How much more alike a mirrored or an upside-down reading must be.
constexpr double kMirrorHandicap = 0.03;
constexpr double kTurnHandicap = 0.04;

// 1 for no turn, -1 for a half turn.
double uprightness(const Affine& pose) {
  const cv::Vec2d down = pose.linear * cv::Vec2d(0, 1);
  return down[1] / cv::norm(down);
}

bool same_reading(const Affine& a, const Affine& b) {
  const Affine between = a * b.inverse();
  return between.determinant() > 0 && uprightness(between) > 0.85;
}

class PoseSearch {
 public:
  PoseSearch(PatchNetwork& network, const Subject& source, const Sighting& target,
             const std::stop_token& stop)
      : network_(network), source_(source), target_(target), stop_(stop) {}

  std::optional<Affine> run() {
    propose(target_.patches);
    if (proposals_.empty() || proposals_[0].support < kGoodSupport ||
        uprightness(proposals_[0].source_from_target) < 0.7) {
      for (const double degrees : {90, 180, 270}) propose(turned_peek(degrees));
    }
    if (proposals_.empty()) return std::nullopt;

    const std::vector<Affine> rivals = distinct_rivals();
    if (rivals.size() == 1) return rivals[0];
    std::vector<double> merits(rivals.size());
    std::ranges::transform(rivals, merits.begin(), [&](const Affine& pose) { return merit(pose); });
    return rivals[std::ranges::max_element(merits) - merits.begin()];
  }

 private:
  // Tokens name parts whichever way they face, so one set of matches serves both hands.
  void propose(const Described& target) {
    const std::vector<Match> matches = TokenMatcher(source_.patches, target).anywhere();
    const double size = std::sqrt(cv::sum(source_.patches.object)[0]) *
                        source_.patches.frame_from_grid.mean_scale();
    for (const bool mirrored : {false, true}) {
      const auto fit =
          fit_affine_robustly(matches, {.tolerance = kPoseTolerance * size, .mirrored = mirrored});
      if (fit) proposals_.push_back(*fit);
    }
    std::ranges::stable_sort(proposals_, std::greater(), &RobustAffine::support);
  }

  std::vector<Affine> distinct_rivals() const {
    std::vector<Affine> rivals;
    for (const auto& [pose, support] : proposals_) {
      const auto repeats = [&pose = pose](const Affine& other) {
        return same_reading(pose, other);
      };
      if (rivals.size() < kMostRivals && support >= kRivalSupport * proposals_[0].support &&
          std::ranges::none_of(rivals, repeats)) {
        rivals.push_back(pose);
      }
    }
    return rivals;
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

  // How like the source the target looks once it is put in the source's pose.
  double merit(const Affine& source_from_target) {
    const Crop& own = source_.crop;
    Crop crop = crop_of(transformed_box(own.image_from_crop, bounds_of(own.size())), kPeekPatches);
    crop.image_from_crop = source_from_target.inverse() * crop.image_from_crop;
    const Described posed = peek(crop, source_.object);
    return TokenMatcher(source_.patches, posed).likeness({source_from_target}).parts -
           (source_from_target.determinant() < 0 ? kMirrorHandicap : 0) -
           kTurnHandicap * std::min(1.0, 1 - uprightness(source_from_target));
  }

  PatchNetwork& network_;
  const Subject& source_;
  const Sighting& target_;
  const std::stop_token& stop_;
  std::vector<RobustAffine> proposals_;  // The best supported first.
};

}  // namespace

std::optional<Affine> search_pose(PatchNetwork& network, const Subject& source,
                                  const Sighting& target, const std::stop_token& stop) {
  return PoseSearch(network, source, target, stop).run();
}

}  // namespace ads
