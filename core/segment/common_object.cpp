#include "core/segment/common_object.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/segment/object_mask.h"

namespace ads {
namespace {

constexpr float kSure = 5;  // In log-odds.

struct Candidate {
  ObjectProposal proposal;
  cv::Mat1f kind;  // Its mean token.
};

// A column with each patch's likeness; see CommonObjectOptions.
cv::Mat1f likeness_to(const ImageEvidence& own, const ImageEvidence& another, double temperature) {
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

std::vector<Candidate> proposals_in(const ImageEvidence& own, const ImageEvidence& another,
                                    const CommonObjectOptions& options) {
  constexpr double kLogitsPerCosine = 40;
  const cv::Mat1f likeness = likeness_to(own, another, options.sharing_temperature);
  double best = 0;
  cv::minMaxLoc(likeness.mul(own.features.by_patch(sigmoid(own.logits))), nullptr, &best);
  cv::Mat1f in_common;
  cv::resize(likeness.reshape(1, own.features.crop.grid.height), in_common, own.logits.size());
  in_common = kLogitsPerCosine * (in_common - best + options.likeness_margin);

  std::vector<Candidate> candidates;
  for (const ObjectProposal& proposal :
       object_proposals(cv::Mat1f(cv::min(own.logits, in_common)))) {
    if (proposal.prominence < options.least_prominence) continue;
    const cv::Mat1f shares = own.features.by_patch(cv::Mat1f(cv::Mat1f(proposal.region) / 255));
    candidates.push_back({proposal, own.features.mean_token(shares)});
  }
  return candidates;
}

double likest(const std::vector<Candidate>& candidates, const cv::Mat1f& kind) {
  double most = -1;
  for (const Candidate& candidate : candidates) most = std::max(most, candidate.kind.dot(kind));
  return most;
}

// The places that are like the other image's object, whether or not the head marks them.
std::vector<Candidate> unmarked_likes(const ImageEvidence& own, const ImageEvidence& another,
                                      CommonObjectOptions options) {
  // Without the head, only likeness bounds them, so that must be closer.
  options.likeness_margin /= 2;
  return proposals_in({own.features, cv::Mat1f(own.logits.size(), kSure), own.image}, another,
                      options);
}

std::vector<Candidate> likes_in(const ImageEvidence& own, const ImageEvidence& known,
                                const CommonObjectOptions& options) {
  const cv::Mat1f kind = known.features.mean_token(known.features.by_patch(sigmoid(known.logits)));
  const std::vector<Candidate> marked = proposals_in(own, known, options);
  const std::vector<Candidate> any = unmarked_likes(own, known, options);
  return likest(any, kind) > likest(marked, kind) + options.unmarked_margin ? any : marked;
}

// Where the marked proposals are of different kinds, one image's may have its like in the other's
// background.
void propose_unmarked_objects(BySide<std::vector<Candidate>>& candidates,
                              const BySide<ImageEvidence>& images,
                              const CommonObjectOptions& options) {
  if (candidates.source.empty() || candidates.target.empty()) return;
  double best = -1;
  for (const Candidate& candidate : candidates.source)
    best = std::max(best, likest(candidates.target, candidate.kind));
  if (best >= options.same_kind) return;
  best = std::max(best + options.unmarked_margin, options.least_unmarked_likeness);
  BySide<std::vector<Candidate>> chosen = candidates;
  for (const Side side : kSides) {
    const Candidate& first = candidates[other(side)].front();
    const ImageEvidence& another = images[other(side)];
    const ImageEvidence only_first{another.features,
                                   another.logits.clone().setTo(-2 * kSure, ~first.proposal.region),
                                   another.image};
    std::vector<Candidate> any = unmarked_likes(images[side], only_first, options);
    const double likeness = likest(any, first.kind);
    if (likeness <= best) continue;
    best = likeness;
    chosen[side] = std::move(any);
    chosen[other(side)] = {first};
  }
  candidates = chosen;
}

}  // namespace

BySide<ChosenObject> choose_common_object(const BySide<ImageEvidence>& images,
                                          const CommonObjectOptions& options) {
  auto candidates = by_side([&](Side side) {
    const ImageEvidence& another = images[other(side)];
    return another.known ? likes_in(images[side], another, options)
                         : proposals_in(images[side], another, options);
  });
  if (!images.source.known && !images.target.known)
    propose_unmarked_objects(candidates, images, options);
  return by_side([&](Side side) -> ChosenObject {
    const std::vector<Candidate>& own = candidates[side];
    if (own.empty()) return {};
    // Each scores as the best pair that it is in, so both sides choose the same pair.
    std::vector<double> scores;
    for (const Candidate& candidate : own) {
      double best = candidates[other(side)].empty() ? 1 : 0;
      for (const Candidate& partner : candidates[other(side)]) {
        best = std::max(best, partner.proposal.prominence *
                                  std::exp(options.kind_weight * candidate.kind.dot(partner.kind)));
      }
      scores.push_back(candidate.proposal.prominence * best);
    }
    const size_t first = std::ranges::max_element(scores) - scores.begin();
    const Candidate& chosen = own[first];
    const Crop& crop = images[side].features.crop;
    ChosenObject result{chosen.proposal.in_image(crop, images[side].image)};
    for (size_t i = 0; i < own.size(); ++i) {
      const bool twin =
          own[i].kind.dot(chosen.kind) > options.twin_likeness &&
          own[i].proposal.prominence > options.twin_prominence * chosen.proposal.prominence;
      if (i != first && (twin || scores[i] > options.alternative_share * scores[first]))
        result.alternatives.push_back(own[i].proposal.in_image(crop, images[side].image));
    }
    return result;
  });
}

}  // namespace ads
