#include "core/align/dino/rough_fit.h"

#include <algorithm>

#include "core/align/dino/hypothesis.h"

namespace ads {
namespace {

DinoOptions rough_options() {
  DinoOptions options;
  options.tokens.least_odds = 0.02;
  options.pose.draws = 20;
  options.hypotheses.contending = 0.35;  // It stands in for the silhouettes too.
  options.fit.spacing = 26;
  options.fit.tolerance = 0.01;
  return options;
}

// A pose from one view of the source.
struct RoughProposal {
  size_t view = 0;
  Affine between_pictures;
  Affine between_images;
  std::vector<Match> matches;
  double score = 0;
};

}  // namespace

std::vector<RoughFit> rough_fits(std::span<const DescriptorView> source,
                                 const DescriptorView& target) {
  const DinoOptions options = rough_options();
  const HypothesisOptions& choice = options.hypotheses;
  const RotationPrior rotations({source[0].view, target.view}, choice.upright_odds);
  const auto between_images = [&](size_t view, const Affine& pose) {
    return source[view].image_from_picture * pose * target.image_from_picture.inverse();
  };

  // The source's mirrored views stand for the mirrored poses.
  std::vector<RoughProposal> proposals;
  for (size_t view = 0; view < source.size(); ++view) {
    if (rotations.chance_of(between_images(view, {})) < choice.likely_turn) continue;
    const std::vector<Match> matches =
        match_tokens({source[view].view, target.view}, options.tokens);
    const std::optional<PoseHypothesis> pose = find_pose(matches, false, options.pose);
    if (!pose) continue;
    const Affine found = between_images(view, pose->source_from_target);
    proposals.push_back({view, pose->source_from_target, found, matches,
                         coarse_score(*pose, pose_prior(found, rotations, choice))});
  }
  std::ranges::stable_sort(proposals, std::greater(), &RoughProposal::score);

  std::vector<RoughFit> fits;
  for (const auto& [view, pose, found, matches, score] : proposals) {
    if (score < proposals[0].score + std::log(choice.contending)) break;
    const BySide<ObjectView> views{source[view].view, target.view};
    FittedHypothesis fitted(pose, pose_prior(found, rotations, choice),
                            {{source[view].picture, target.picture},
                             {views.source.object, views.target.object},
                             matches},
                            views, options, {});
    fitted.evidence.anisotropy = found.anisotropy();
    fitted.evidence.mirrored = found.determinant() < 0;
    fitted.evidence.rotation = rotations.chance_of(found);
    fits.push_back({view, fitted.fit.warp(), fitted.evidence, fitted.cost});
  }
  std::ranges::stable_sort(fits, {}, &RoughFit::cost);
  return fits;
}

}  // namespace ads
