#include "core/segment/common_object.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/segment/object_mask.h"

namespace ads {
namespace {

constexpr float kSure = 5;  // In log-odds.

struct Contender {
  Thing thing;
  cv::Mat1f kind;  // Its mean token.
};

// A column with each patch's likeness; see CommonObjectOptions.
cv::Mat1f likeness_to(const Prospect& own, const Prospect& another, double temperature) {
  const cv::Mat1f& tokens = own.features.tokens;
  const cv::Mat1f belief = own.features.by_patch(sigmoid(own.logits));
  const cv::Mat1f others_belief = another.features.by_patch(sigmoid(another.logits));
  const cv::Mat1f cosines(tokens * another.features.tokens.t());
  cv::Mat1f best;
  cv::reduce(cosines.mul(cv::repeat(others_belief.t(), cosines.rows, 1)), best, 1, cv::REDUCE_MAX);
  cv::Mat1f affinity;
  cv::exp((tokens * tokens.t() - 1) / temperature, affinity);
  affinity.diag() = 0;
  return cv::Mat1f((affinity * best.mul(belief)) / (affinity * belief + 1e-12));
}

std::vector<Contender> contenders_in(const Prospect& own, const Prospect& another,
                                     const CommonObjectOptions& options) {
  constexpr double kLogitsPerCosine = 40;
  const cv::Mat1f likeness = likeness_to(own, another, options.sharing_temperature);
  double best = 0;
  cv::minMaxLoc(likeness.mul(own.features.by_patch(sigmoid(own.logits))), nullptr, &best);
  cv::Mat1f in_common;
  cv::resize(likeness.reshape(1, own.features.crop.grid.height), in_common, own.logits.size());
  in_common = kLogitsPerCosine * (in_common - best + options.likeness_margin);

  std::vector<Contender> contenders;
  for (const Thing& thing : find_things(cv::Mat1f(cv::min(own.logits, in_common)))) {
    if (thing.prominence < options.least_prominence) continue;
    const cv::Mat1f shares = own.features.by_patch(cv::Mat1f(cv::Mat1f(thing.region) / 255));
    contenders.push_back({thing, own.features.mean_token(shares)});
  }
  return contenders;
}

double likest(const std::vector<Contender>& contenders, const cv::Mat1f& kind) {
  double most = -1;
  for (const Contender& contender : contenders) most = std::max(most, contender.kind.dot(kind));
  return most;
}

// The places that are like the other image's object, whether or not the head marks them.
std::vector<Contender> unmarked_likes(const Prospect& own, const Prospect& another,
                                      CommonObjectOptions options) {
  // Without the head, only likeness bounds them, so that must be closer.
  options.likeness_margin /= 2;
  return contenders_in({own.features, cv::Mat1f(own.logits.size(), kSure), own.image}, another,
                       options);
}

std::vector<Contender> likes_in(const Prospect& own, const Prospect& known,
                                const CommonObjectOptions& options) {
  const cv::Mat1f kind = known.features.mean_token(known.features.by_patch(sigmoid(known.logits)));
  const std::vector<Contender> marked = contenders_in(own, known, options);
  const std::vector<Contender> any = unmarked_likes(own, known, options);
  return likest(any, kind) > likest(marked, kind) + options.unmarked_margin ? any : marked;
}

// Where the marked things are of different kinds, one image's may have its like in the other's
// background.
void look_past_the_head(BySide<std::vector<Contender>>& contenders,
                        const BySide<Prospect>& prospects, const CommonObjectOptions& options) {
  if (contenders.source.empty() || contenders.target.empty()) return;
  double best = -1;
  for (const Contender& contender : contenders.source)
    best = std::max(best, likest(contenders.target, contender.kind));
  if (best >= options.same_kind) return;
  best = std::max(best + options.unmarked_margin, options.least_unmarked_likeness);
  BySide<std::vector<Contender>> chosen = contenders;
  for (const Side side : kSides) {
    const Contender& first = contenders[other(side)].front();
    const Prospect& another = prospects[other(side)];
    const Prospect only_first{another.features,
                              another.logits.clone().setTo(-2 * kSure, ~first.thing.region),
                              another.image};
    std::vector<Contender> any = unmarked_likes(prospects[side], only_first, options);
    const double likeness = likest(any, first.kind);
    if (likeness <= best) continue;
    best = likeness;
    chosen[side] = std::move(any);
    chosen[other(side)] = {first};
  }
  contenders = chosen;
}

}  // namespace

BySide<ChosenObject> choose_common_object(const BySide<Prospect>& prospects,
                                          const CommonObjectOptions& options) {
  auto contenders = by_side([&](Side side) {
    const Prospect& another = prospects[other(side)];
    return another.known ? likes_in(prospects[side], another, options)
                         : contenders_in(prospects[side], another, options);
  });
  if (!prospects.source.known && !prospects.target.known)
    look_past_the_head(contenders, prospects, options);
  return by_side([&](Side side) -> ChosenObject {
    const std::vector<Contender>& own = contenders[side];
    if (own.empty()) return {};
    // Each is worth the best pair that it is in, so both sides choose the same pair.
    std::vector<double> worth;
    for (const Contender& contender : own) {
      double best = contenders[other(side)].empty() ? 1 : 0;
      for (const Contender& partner : contenders[other(side)]) {
        best = std::max(best, partner.thing.prominence *
                                  std::exp(options.kind_weight * contender.kind.dot(partner.kind)));
      }
      worth.push_back(contender.thing.prominence * best);
    }
    const size_t first = std::ranges::max_element(worth) - worth.begin();
    const Contender& chosen = own[first];
    const Crop& crop = prospects[side].features.crop;
    ChosenObject result{chosen.thing.in_image(crop, prospects[side].image)};
    for (size_t i = 0; i < own.size(); ++i) {
      const bool twin = own[i].kind.dot(chosen.kind) > options.twin_likeness &&
                        own[i].thing.prominence > options.twin_prominence * chosen.thing.prominence;
      if (i != first && (twin || worth[i] > options.rival_share * worth[first]))
        result.rivals.push_back(own[i].thing.in_image(crop, prospects[side].image));
    }
    return result;
  });
}

}  // namespace ads
