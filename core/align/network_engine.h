#pragma once

#include "core/align/descriptor_view.h"
#include "core/align/engine.h"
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

  cv::Mat1f kind_of(const Image& image, const Control& control) override {
    const KeyedImage keyed{image};
    const auto scene =
        extractor_.extract(keyed, keyed.scene(kScenePatches), Framing::scene, control.stop);
    const cv::Mat1f object(cv::Mat1f(cv::Mat1b(scene->object_logits > 0)) / 255);
    cv::Mat1f kind;
    cv::hconcat(scene->class_token, scene->mean_token(scene->by_patch(object)), kind);
    cv::normalize(kind, kind);
    return kind;
  }
  std::vector<Descriptor> describe(const Image& image, const std::optional<Mask>& mask, Views views,
                                   const Control& control) override {
    return descriptors_of(extractor_, {{image}, mask}, views, control.stop);
  }

  void prepare_selection(const Image& image, const SelectionControl& control) override {
    selector_.prepare({image}, control);
  }
  Selection select(const Image& image, const Prompt& prompt,
                   const SelectionControl& control) override {
    return selector_.select({image}, prompt, control);
  }

  FeatureExtractor& extractor() { return extractor_; }

 protected:
  // The images must outlive the result.
  static BySide<GuidedImage> guided_images(const Image& source, const Image& target,
                                           const Guidance& guidance) {
    return {{{source}, guidance.source_mask, guidance.source_box, guidance.outlined.source},
            {{target}, guidance.target_mask, guidance.target_box, guidance.outlined.target}};
  }

  // All that finding the objects settles.
  static Estimate estimate_with(const FoundObjects& found) {
    Estimate estimate{.source_mask = found.views.source.silhouette,
                      .alternatives = found.alternatives};
    if (!found.alternatives.source.empty() || !found.alternatives.target.empty())
      estimate.doubts.insert(Doubt::several_candidates);
    return estimate;
  }

 private:
  FeatureExtractor extractor_;
  Selector selector_;
  EngineInfo info_;
};

}  // namespace ads
