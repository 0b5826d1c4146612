#include "core/align/dino/object_proposals.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "core/align/evidence.h"

namespace ads {
namespace {

// Its connected parts, but for specks.
std::vector<Mask> pieces_of(const Mask& mask) {
  constexpr double kLeastShare = 0.1;
  const cv::Mat1b object = hardened(mask.pixels());
  cv::Mat1i labels;
  cv::Mat1i stats;
  cv::Mat centres;
  const int count = cv::connectedComponentsWithStats(object, labels, stats, centres, 4);
  const double least = kLeastShare * cv::countNonZero(object);
  std::vector<Mask> pieces;
  for (int label = 1; label < count; ++label) {
    if (stats(label, cv::CC_STAT_AREA) > least)
      pieces.emplace_back(cv::Mat1b(labels == label), mask.image_size());
  }
  return pieces;
}

// Where the chosen object lands if the things of the two scenes are aligned, or nowhere.
Mask by_its_context(const FoundPair& pair, Side chosen) {
  const auto scenes = by_side([&](Side side) {
    const GuidedImage& image = pair.images[side];
    const auto features = pair.extractor.extract(
        image, image.scene(pair.options.finder.scene_patches), Framing::scene, pair.stop);
    const cv::Mat1f belief = features->by_patch(sigmoid(features->object_logits));
    return ObjectView{features, {}, {}, belief};
  });
  // The things count by how near they lie to the chosen one.
  const cv::Rect2d box = pair.views[chosen].object.box();
  cv::Mat1f shares = scenes[chosen].shares;
  for (int i = 0; i < shares.rows; ++i) {
    const Point apart = scenes[chosen].features->place(i) - (box.tl() + box.br()) / 2;
    shares(i) *= static_cast<float>(std::exp(-apart.dot(apart) / (4 * box.area())));
  }
  BySide<bool> leads{};
  leads[chosen] = true;
  const std::optional<PoseHypothesis> pose =
      find_pose(match_tokens(scenes, pair.options.tokens, leads), false, pair.options.pose);
  if (!pose) return {};
  const Affine& found = pose->source_from_target;
  const Crop& crop = scenes[other(chosen)].features->crop;
  const Affine chosen_from_other = chosen == Side::source ? found : found.inverse();
  return mask_in_image(
      pair.views[chosen].object.sample(chosen_from_other * crop.image_from_crop, crop.size()),
      crop.image_from_crop, pair.images[other(chosen)].image.size());
}

}  // namespace

std::vector<FoundPair> with_object_proposals(const FoundPair& pair,
                                             const BySide<std::vector<Mask>>& alternatives) {
  constexpr size_t kMostCloseUps = 4;
  constexpr double kLessAlike = 0.08;  // In kind_likeness().
  if (pair.images.source.guided() == pair.images.target.guided()) return {pair};
  const Side chosen = pair.images.source.guided() ? Side::source : Side::target;
  const Side sought = other(chosen);
  const ObjectView& found = pair.views[sought];

  std::vector<Mask> masks = pieces_of(found.object);
  const cv::Mat1f kind = pair.views[chosen].features->mean_token(pair.views[chosen].shares);
  std::ranges::stable_sort(masks, std::greater(), [&](const Mask& piece) {
    return kind.dot(found.features->mean_token(shares_of(piece, *found.features)));
  });
  masks.resize(std::min<size_t>(masks.size(), 2));
  masks.push_back(by_its_context(pair, chosen));
  masks.insert(masks.end(), alternatives[sought].begin(), alternatives[sought].end());

  std::vector<FoundPair> pairs{pair};
  for (const Mask& mask : masks) {
    const auto shows_it = [&](const FoundPair& known) {
      return box_overlap(known.views[sought].object.box(), mask.box()) >=
             pair.options.finder.least_framing;
    };
    if (mask.empty() || pairs.size() == kMostCloseUps || std::ranges::any_of(pairs, shows_it))
      continue;
    const GuidedImage& image = pair.images[sought];
    const Crop crop =
        crop_of(with_margin(mask.box(), image.image.size()), pair.options.finder.close_up_patches);
    pairs.push_back(pair);
    pairs.back().views[sought] = view_object(pair.extractor, image, crop, mask, pair.stop);
  }
  std::vector<double> likeness;
  likeness.reserve(pairs.size());
  for (const FoundPair& one : pairs) likeness.push_back(kind_likeness(one.views));
  std::vector<FoundPair> kept;
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (likeness[i] > std::ranges::max(likeness) - kLessAlike) kept.push_back(pairs[i]);
  }
  return kept;
}

}  // namespace ads
