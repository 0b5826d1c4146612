#include "core/align/dino/dino_engine.h"

#include "core/align/confidence.h"
#include "core/align/dino/object_proposals.h"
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
    const BySide<GuidedImage> given = guided_images(source, target, guidance);
    FoundObjects found = find_objects(extractor(), given, options.finder, control.stop);
    const auto images =
        by_side([&](Side side) { return found.whole ? given[side].as_whole() : given[side]; });
    const FoundPair pair{extractor(),        images,      found.views, options,
                         guidance.no_mirror, control.stop};
    const std::optional<PairFit> fit = fit_pair(with_object_proposals(pair, found.alternatives),
                                                same_surface_pose(pair), control.pose_found);
    if (fit) found.views = fit->views;

    Estimate result = estimate_with(found);
    if (!fit) {
      result.doubts.insert(Doubt::no_common_object);
      return result;
    }
    result.source_from_target = fit->source_from_target;
    result.target_mask = fit->views.target.object;
    result.evidence = fit->evidence;
    result.confidence = confidence_from(fit->evidence);
    if (const auto doubt = doubt_from(fit->evidence)) result.doubts.insert(*doubt);
    return result;
  }

 private:
  // Where both images show the very same surface, local features settle what tokens leave open:
  // whether a symmetric object is mirrored, and the pose of one that is mostly out of the picture.
  // The pose is only a start, and is fitted like any other.
  std::optional<SiftPose> same_surface_pose(const FoundPair& pair) {
    BySide<SiftFeatures> features;
    in_parallel(2, [&](int i) {
      const GuidedImage& side = pair.images[kSides[i]];
      const auto all = sift_.get(side.key, [&] { return find_sift(side.image.rgb, {}); });
      if (!side.guided()) {
        features[kSides[i]] = *all;
        return;
      }
      features[kSides[i]] =
          all->within(side.mask ? *side.mask : Mask::of_box(side.region(), side.image.size()));
    });
    const auto pose = match_sift(features.source, features.target, {.no_mirror = pair.no_mirror});
    if (!pose) return std::nullopt;
    const double agreement = edge_agreement(pose->source_from_target,
                                            {pair.images.source.image, pair.images.target.image},
                                            {pair.views.source.object, {}}, pose->plane);
    return agreement >= pair.options.hypotheses.sift_agreement ? pose : std::nullopt;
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
