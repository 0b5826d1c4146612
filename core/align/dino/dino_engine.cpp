#include "core/align/dino/dino_engine.h"

#include <algorithm>
#include <array>

#include "core/align/dino/pose_search.h"
#include "core/align/dino/second_look.h"
#include "core/align/dino/silhouette_turn.h"
#include "core/align/edge_cue.h"
#include "core/base/parallel.h"
#include "core/match/texture_match.h"
#include "core/segment/object_finder.h"

namespace ads {
namespace {

constexpr double kTexturePixels = 70'000;
constexpr int kTextureFeatures = 500;
constexpr double kSameSurface = 0.6;  // The least agreement of its edges.
constexpr double kConvincingOverlap = 0.89;
constexpr double kNotableGain = 0.04;

// Tokens can read a turned, plain object as upright. Its silhouettes then meet poorly, and would
// meet better at another angle.
bool may_be_turned(const Subject& source, const Refined& upright) {
  if (upright.evidence.silhouettes >= kConvincingOverlap) return false;
  return source.mask.empty() || upright.target_mask.empty() ||
         gain_from_turning(source.mask, upright.target_mask, upright.source_from_target.affine) >
             kNotableGain;
}

const Refined& best_fit(const std::vector<Refined>& fits) {
  return *std::ranges::max_element(fits, {}, [](const Refined& fit) {
    return fit.evidence.merit() -
           handicap(fit.source_from_target.affine, Judged::by_silhouettes_too);
  });
}

class DinoEngine : public Engine {
 public:
  DinoEngine(std::unique_ptr<PatchNetwork> network, EngineInfo info)
      : network_(std::move(network)), info_(std::move(info)) {}

  EngineInfo info() const override { return info_; }

  Estimate estimate(const Image& source_image, const Image& target_image, const Guidance& guidance,
                    const Control& control) override {
    const GuidedImage source_side{source_image, guidance.source_mask, guidance.source_box};
    const GuidedImage target_side{target_image, opaque_part(target_image), guidance.target_box};
    const Choice first = finder_.choose(source_side, {}, control.stop);
    const auto source = finder_.subject(source_side, first.object, control.stop);
    const Choice second = finder_.choose(target_side, source->patches.mean_kind(), control.stop);
    Estimate result{.source_mask = source->mask};
    if (first.contested || second.contested) result.doubts.insert(Doubt::several_candidates);

    std::vector<Refined> fits;
    double likeness_at_sight = 0;
    const auto fit_from = [&](const Affine& pose, Start start) {
      if (fits.empty() && control.pose_found) control.pose_found(pose);
      fits.push_back(
          refine(*network_, *source, target_image, target_side.mask, pose, start, control.stop));
    };
    if (const auto exact = pose_of_same_surface(source_side, *source, target_side)) {
      fit_from(*exact, Start::exact);
    } else {
      const Sighting target = finder_.sighting(target_side, second.object, control.stop);
      likeness_at_sight = whole_likeness(source->patches, target.patches);
      PoseSearch search(*network_, *source, target, control.stop);
      const auto upright = search.upright();
      if (upright) fit_from(*upright, Start::rough);
      if (!upright || may_be_turned(*source, fits[0])) {
        for (const Affine& pose : search.any()) {
          if (!upright || !same_reading(pose, *upright)) fit_from(pose, Start::rough);
        }
      }
      // A mirror is a strong claim, so it must beat the plain reading at close range.
      if (!fits.empty() && best_fit(fits).source_from_target.affine.determinant() < 0) {
        if (const auto& plain = search.unmirrored()) fit_from(*plain, Start::rough);
      }
    }
    if (fits.empty()) {
      result.doubts.insert(Doubt::no_common_object);
      return result;
    }

    const Refined& refined = best_fit(fits);
    result.source_from_target = refined.source_from_target;
    result.target_mask = refined.target_mask;
    // A turn can disguise the target before it is posed, and a poor pose after.
    Evidence evidence = refined.evidence;
    evidence.likeness.whole = std::max(evidence.likeness.whole, likeness_at_sight);
    result.confidence = confidence_from(evidence);
    if (const auto doubt = doubt_from(evidence)) result.doubts.insert(*doubt);
    return result;
  }

 private:
  // Where both images show the very same surface, local features settle what tokens leave open:
  // the hand of a symmetric object, and the pose of one that is mostly out of the picture.
  std::optional<Affine> pose_of_same_surface(const GuidedImage& source_side, const Subject& source,
                                             const GuidedImage& target_side) {
    const auto [own, other] = textures_of({&source_side, &target_side});
    const auto pose = match_texture(own, other, 2);
    if (!pose) return std::nullopt;
    // The matches may be those of a background in which the object has moved.
    const SharedView view(source.crop, source.rgb, target_side.image, pose->source_from_target);
    const EdgeCue::Reading edges = EdgeCue(view, source.object, 2).read({});
    if (edges.agreement < kSameSurface) return std::nullopt;
    return pose->source_from_target;
  }

  std::array<Texture, 2> textures_of(const std::array<const GuidedImage*, 2>& sides) {
    std::array<Texture, 2> textures;
    in_parallel(2, [&](int i) {
      const GuidedImage& side = *sides[i];
      textures[i] = *textures_.get(
          side.key, [&] { return find_texture(side.image.rgb, kTexturePixels, kTextureFeatures); });
      if (side.box)
        textures[i] = textures[i].within(Mask::of_box(side.region(), side.image.size()));
    });
    return textures;
  }

  std::unique_ptr<PatchNetwork> network_;
  ObjectFinder finder_{*network_};
  EngineInfo info_;
  ContentCache<Texture> textures_{16};
};

}  // namespace

std::unique_ptr<Engine> make_dino_engine(std::unique_ptr<PatchNetwork> network, EngineInfo info) {
  return std::make_unique<DinoEngine>(std::move(network), std::move(info));
}

}  // namespace ads
