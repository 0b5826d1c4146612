#pragma once

#include "core/align/engine.h"
#include "core/segment/object_finder.h"
#include "core/segment/selector.h"

namespace ads {

// What the engines that find objects with networks have in common.
class NetworkEngine : public Engine {
 public:
  NetworkEngine(std::unique_ptr<PatchNetwork> network, PromptModel prompts, EngineInfo info)
      : extractor_(std::move(network)),
        selector_(extractor_, std::move(prompts)),
        info_(std::move(info)) {}

  EngineInfo info() const override { return info_; }

  Description describe(const Image& image, const Control& control) override {
    const KeyedImage keyed{image};
    const Crop crop = keyed.scene(kScenePatches);
    const auto scene = extractor_.extract(keyed, crop, Framing::scene, control.stop);
    const cv::Mat1b object = scene->object_logits > 0;
    Description description{
        {}, mask_in_image(object, crop.image_from_cells(object.size()), image.size())};
    cv::hconcat(scene->class_token,
                scene->mean_token(scene->by_patch(cv::Mat1f(cv::Mat1f(object) / 255))),
                description.kind);
    cv::normalize(description.kind, description.kind);
    return description;
  }

  void prepare_selection(const Image& image, const SelectionControl& control) override {
    selector_.prepare({image}, control);
  }
  Selection select(const Image& image, const Prompt& prompt,
                   const SelectionControl& control) override {
    return selector_.select({image}, prompt, control);
  }

 protected:
  FeatureExtractor& extractor() { return extractor_; }

  // The images must outlive the result.
  static BySide<GuidedImage> guided_images(const Image& source, const Image& target,
                                           const Guidance& guidance) {
    return {{{source}, guidance.source_mask, guidance.source_box, guidance.outlined.source},
            {{target}, guidance.target_mask, guidance.target_box, guidance.outlined.target}};
  }

  // All that finding the objects settles.
  static Estimate estimate_with(const FoundObjects& found) {
    Estimate estimate{.source_mask = found.views.source.silhouette, .rivals = found.rivals};
    if (!found.rivals.source.empty() || !found.rivals.target.empty())
      estimate.doubts.insert(Doubt::several_candidates);
    return estimate;
  }

 private:
  FeatureExtractor extractor_;
  Selector selector_;
  EngineInfo info_;
};

}  // namespace ads
