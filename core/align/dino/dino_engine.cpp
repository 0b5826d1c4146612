#include "core/align/dino/dino_engine.h"

#include "core/align/confidence.h"
#include "core/align/dino/group.h"
#include "core/align/dino/pair_fit.h"
#include "core/align/network_engine.h"
#include "core/base/parallel.h"

namespace ads {
namespace {

class DinoEngine : public NetworkEngine {
 public:
  DinoEngine(std::unique_ptr<PatchNetwork> network, PromptModel prompts, EngineInfo info,
             std::function<DinoOptions(Quality)> options)
      : NetworkEngine(std::move(network), std::move(prompts), std::move(info)),
        options_(std::move(options)) {}

  Estimate estimate(const Image& source, const Image& target, const Guidance& guidance,
                    const Control& control) override {
    const DinoOptions options = options_(guidance.quality);
    const BySide<GuidedImage> images = guided_images(source, target, guidance);
    FoundObjects found = find_objects(extractor(), images, options.finder, control.stop);
    FoundPair pair{extractor(), images, found.views, options, control.stop};
    std::optional<PairFit> fit = fit_pair(pair, same_surface_pose(pair), control.pose_found);
    if (fit && fit->evidence.edges >= options.same_surface) {
      if (const auto group = views_of_group(pair, found.rivals, fit->source_from_target.affine)) {
        pair.views = found.views = *group;
        fit = fit_pair(pair, same_surface_pose(pair), {});
      }
    }

    Estimate result = estimate_with(found);
    if (!fit) {
      result.doubts.insert(Doubt::no_common_object);
      return result;
    }
    result.source_from_target = fit->source_from_target;
    result.target_mask = fit->target_mask;
    result.evidence = fit->evidence;
    result.confidence = confidence_from(fit->evidence);
    if (const auto doubt = doubt_from(fit->evidence)) result.doubts.insert(*doubt);
    return result;
  }

 private:
  // Where both images show the very same surface, local features settle what tokens leave open:
  // the hand of a symmetric object, and the pose of one that is mostly out of the picture. The pose
  // is only a start, and is refined like any other.
  std::optional<SiftPose> same_surface_pose(const FoundPair& pair) {
    BySide<SiftFeatures> features;
    in_parallel(2, [&](int i) {
      const GuidedImage& side = pair.images[kSides[i]];
      const auto all =
          sift_.get(side.key, [&] { return find_sift(side.image.rgb, pair.options.sift); });
      if (!side.guided()) {
        features[kSides[i]] = *all;
        return;
      }
      features[kSides[i]] =
          all->within(side.mask ? *side.mask : Mask::of_box(side.region(), side.image.size()));
    });
    const auto pose = match_sift(features.source, features.target, pair.options.sift_match);
    if (!pose) return std::nullopt;
    const double agreement = edge_agreement(
        pose->source_from_target, {pair.images.source.image, pair.images.target.image},
        {pair.views.source.object, {}}, pair.options.refinement, pose->plane);
    return agreement >= pair.options.same_surface ? pose : std::nullopt;
  }

  std::function<DinoOptions(Quality)> options_;
  ContentCache<SiftFeatures> sift_{16};
};

}  // namespace

std::unique_ptr<Engine> make_dino_engine(std::unique_ptr<PatchNetwork> network, PromptModel prompts,
                                         EngineInfo info,
                                         std::function<DinoOptions(Quality)> options) {
  return std::make_unique<DinoEngine>(std::move(network), std::move(prompts), std::move(info),
                                      std::move(options));
}

}  // namespace ads
