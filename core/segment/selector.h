#pragma once

#include <condition_variable>
#include <set>

#include "core/features/patch_features.h"
#include "core/segment/prompt_network.h"
#include "core/segment/selection.h"

namespace ads {

// Where the network for prompts comes from. It is large, so it is made only when there is a prompt.
struct PromptModel {
  QString name = {};
  // Null while the model cannot be had. Without this function it never can.
  std::function<std::unique_ptr<PromptNetwork>(const std::stop_token& download_stop)> make = {};
};

// Turns prompts into masks: by Segment Anything, else by the mask head, else by colour.
class Selector {
 public:
  Selector(FeatureExtractor& extractor, PromptModel model)
      : extractor_(extractor), model_(std::move(model)) {}

  // Does the slow part of select() ahead.
  void prepare(const KeyedImage& image, const SelectionControl& control);
  Selection select(const KeyedImage& image, const Prompt& prompt, const SelectionControl& control);

 private:
  std::shared_ptr<const PromptEmbedding> embedding_of(const KeyedImage& image,
                                                      const SelectionControl& control);
  cv::Mat1f object_logits_of(const KeyedImage& image, const std::stop_token& stop);
  bool has_network(const SelectionControl& control);
  Selection select_roughly(const KeyedImage& image, const Prompt& prompt,
                           const std::stop_token& stop);

  FeatureExtractor& extractor_;
  PromptModel model_;
  std::mutex making_;
  std::mutex encoding_;
  std::condition_variable encoded_;
  std::set<size_t> under_way_;  // The keys of the images that are being encoded.
  std::unique_ptr<PromptNetwork> network_;
  ContentCache<PromptEmbedding> embeddings_{28};  // Four images.
  ContentCache<Selection> selections_{32};
};

}  // namespace ads
