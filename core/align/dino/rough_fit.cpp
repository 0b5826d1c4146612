#include "core/align/dino/rough_fit.h"

#include <algorithm>

#include "core/align/dino/silhouette_turn.h"
#include "core/align/evidence.h"

namespace ads {
namespace {

DinoOptions rough_options() {
  DinoOptions options;
  options.tokens.least_odds = 3e-3;
  options.pose.draws = 40;
  options.pose.rounds = 4;
  // More rounds come nearer to the full fit's d, but put a search's best matches no further ahead.
  options.refinement.coarse_rounds = 1;
  options.refinement.middle_rounds = 0;
  options.refinement.fine_rounds = 0;
  options.refinement.spacing = 26;
  return options;
}

// Keeps the best fit among the poses that it is given. Those are between the images.
class RoughContest {
 public:
  RoughContest(std::span<const StudyView> source, const StudyView& target,
               const DinoOptions& options)
      : source_(source), target_(target), options_(options), matches_(source.size()) {}

  const std::optional<RoughFit>& best() const { return best_; }

  // Its support is 0 if there is none.
  PoseHypothesis pose_from(size_t look, bool mirrored) {
    const auto pose = find_pose(matches(look), mirrored, options_.pose);
    if (!pose) return {};
    return {between_images(look, pose->source_from_target), pose->support};
  }

  void enter(const PoseHypothesis& pose) {
    if (pose.support <= 0) return;
    const size_t look = nearest_look(pose.source_from_target);
    const StudyView& source = source_[look];
    const BySide<ObjectView> views{source.view, target_.view};
    const Cues cues{{source.picture, target_.picture},
                    by_side([&](Side side) { return views[side].object; }),
                    matches(look),
                    by_side([&](Side side) {
                      return Silhouette{views[side].object, views[side].features->crop};
                    })};
    const PoseHypothesis settled =
        settle_pose(cues.matches, between_pictures(look, pose.source_from_target), options_.pose);
    const Refined refined = refine_warp(settled.source_from_target, cues, options_.refinement, {});

    const Affine found = between_images(look, refined.source_from_target.affine);
    Evidence evidence = evidence_for(refined.source_from_target, views, cues.matches);
    evidence.edges = refined.edge_agreement;
    evidence.anisotropy = found.anisotropy();
    evidence.uprightness = uprightness(found);
    const double worth = evidence.merit() - prior_cost(found, options_.pose);
    if (worth <= best_worth_) return;
    best_ = {look, refined.source_from_target, evidence};
    best_worth_ = worth;
  }

 private:
  const MatchCandidates& matches(size_t look) {
    std::optional<MatchCandidates>& known = matches_[look];
    if (!known) known = match_tokens({source_[look].view, target_.view}, options_.tokens);
    return *known;
  }

  Affine between_images(size_t look, const Affine& of_pictures) const {
    return source_[look].image_from_picture * of_pictures * target_.image_from_picture.inverse();
  }
  Affine between_pictures(size_t look, const Affine& of_images) const {
    return source_[look].image_from_picture.inverse() * of_images * target_.image_from_picture;
  }

  // The one that the pose leaves unmirrored, and most nearly upright.
  size_t nearest_look(const Affine& pose) const {
    std::vector<double> nearness;
    for (size_t look = 0; look < source_.size(); ++look) {
      const Affine left = between_pictures(look, pose);
      nearness.push_back(left.determinant() > 0 ? uprightness(left) : -1);
    }
    return std::ranges::max_element(nearness) - nearness.begin();
  }

  std::span<const StudyView> source_;
  const StudyView& target_;
  const DinoOptions& options_;
  std::vector<std::optional<MatchCandidates>> matches_;  // By look, once they are needed.
  std::optional<RoughFit> best_;
  double best_worth_ = -HUGE_VAL;
};

// The best pose that the source suggests in its quarter turns.
PoseHypothesis roughly_turned_pose(RoughContest& contest) {
  PoseHypothesis best;
  for (const size_t look : {1, 2, 3}) {
    best = std::ranges::max({best, contest.pose_from(look, false), contest.pose_from(look, true)},
                            {}, &PoseHypothesis::support);
  }
  return best;
}

// Tokens can take a mirrored copy for a plain one. The full fit has SIFT to tell it so.
void try_mirrored_copy(RoughContest& contest, const DinoOptions& options) {
  constexpr double kPartsOfCopy = 0.85;
  const std::optional<RoughFit>& best = contest.best();
  if (!best || best->evidence.parts < kPartsOfCopy || best->evidence.edges >= options.same_surface)
    return;
  const PoseHypothesis mirrored = contest.pose_from((best->look + 4) % 8, false);
  if (mirrored.support > contest.pose_from(best->look, false).support) contest.enter(mirrored);
}

}  // namespace

std::optional<RoughFit> rough_fit(std::span<const StudyView> source, const StudyView& target) {
  const DinoOptions options = rough_options();
  RoughContest contest(source, target, options);
  const PoseHypothesis plain = contest.pose_from(0, false);
  const PoseHypothesis mirrored = contest.pose_from(0, true);
  if (plain.support >= options.plain_share * mirrored.support) contest.enter(plain);
  if (mirrored.support > options.mirrored_share * plain.support) contest.enter(mirrored);

  const double upright_support = std::max(plain.support, mirrored.support);
  const std::optional<RoughFit>& best = contest.best();
  const bool settled = best && upright_support >= options.least_support &&
                       stands_upright(best->source_from_target.affine, best->evidence,
                                      {source[best->look].view, target.view}, options);
  if (!settled || best->evidence.parts < options.least_like_parts) {
    const PoseHypothesis turned = roughly_turned_pose(contest);
    if ((!settled || turned.support > upright_support) &&
        uprightness(turned.source_from_target) < options.least_uprightness)
      contest.enter(turned);
  }
  try_mirrored_copy(contest, options);
  return best;
}

}  // namespace ads
