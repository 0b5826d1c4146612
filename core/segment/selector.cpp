#include "core/segment/selector.h"

#include <QScopeGuard>

#include "core/image/resample.h"
#include "core/segment/object_finder.h"
#include "core/segment/proposal_choice.h"

namespace ads {

bool Selector::has_network(const SelectionControl& control) {
  const std::scoped_lock lock(making_);
  if (!network_ && model_.make) network_ = model_.make(control.download_stop);
  return network_ != nullptr;
}

std::shared_ptr<const PromptEmbedding> Selector::embedding_of(const KeyedImage& image,
                                                              const SelectionControl& control) {
  // An encoding takes hundreds of megabytes. One that is under way is waited for, and not repeated.
  constexpr size_t kAtOnce = 2;
  std::unique_lock lock(encoding_);
  encoded_.wait(lock,
                [&] { return under_way_.size() < kAtOnce && !under_way_.contains(image.key); });
  under_way_.insert(image.key);
  lock.unlock();
  const auto make_way = qScopeGuard([&] {
    lock.lock();
    under_way_.erase(image.key);
    encoded_.notify_all();
  });
  return embeddings_.get(image.key, [&] {
    return network_->encode(resized(image.image.rgb, {kPromptSide, kPromptSide}), control.encoding,
                            control.stop);
  });
}

cv::Mat1f Selector::object_logits_of(const KeyedImage& image, const std::stop_token& stop) {
  return extractor_.extract(image, image.scene(kScenePatches), Framing::scene, stop)->object_logits;
}

void Selector::prepare(const KeyedImage& image, const SelectionControl& control) {
  if (!has_network(control)) return;
  embedding_of(image, control);
  object_logits_of(image, control.stop);
}

Selection Selector::select(const KeyedImage& image, const Prompt& prompt,
                           const SelectionControl& control) {
  if (!has_network(control)) return select_roughly(image, prompt, control.stop);
  return *selections_.get(qHash(prompt_bytes(prompt), image.key), [&] {
    const cv::Size size = image.image.size();
    const auto embedding = embedding_of(image, control);
    const auto propose = [&](const Prompt& asked) {
      return network_->decode(*embedding, prompt_points(asked, size));
    };
    const Mask mask =
        chosen_proposal(propose, prompt, object_logits_of(image, control.stop), size, {});
    return mask.empty() ? select_roughly(image, prompt, control.stop)
                        : Selection{mask, model_.name, false};
  });
}

Selection Selector::select_roughly(const KeyedImage& image, const Prompt& prompt,
                                   const std::stop_token& stop) {
  // The head knows only prominent things, so what it finds must fill the box.
  constexpr double kLeastBoxFit = 0.6;
  if (prompt.box && prompt.clicks.empty()) {
    const cv::Size size = image.image.size();
    const GuidedImage boxed{image, {}, prompt.box};
    const Mask seen =
        view_object(extractor_, boxed, crop_of(with_margin(boxed.region(), size), kCloseUpPatches),
                    Mask::of_box(boxed.region(), size), stop)
            .silhouette;
    if (box_overlap(seen.box(), boxed.region()) >= kLeastBoxFit) return {seen, "mask-head"};
  }
  return select_by_colour(image.image.rgb, prompt);
}

}  // namespace ads
