#include "core/align/dino/rough_fit.h"

#include <algorithm>

#include "core/align/dino/silhouette_turn.h"
#include "core/align/evidence.h"

namespace ads {
namespace {

DinoOptions rough_options() {
  DinoOptions options;
  options.tokens.least_odds = 6e-3;
  options.pose.draws = 20;
  options.pose.rounds = 3;
  // More rounds come nearer to the full fit's d, but put a search's best matches no further ahead.
  options.refinement.coarse_rounds = 1;
  options.refinement.middle_rounds = 0;
  options.refinement.fine_rounds = 0;
  options.refinement.spacing = 26;
  options.refinement.coarse_resolution = 0.35;
  options.refinement.outline_resolution = 0.5;
  options.refinement.worth_polishing = HUGE_VAL;
  return options;
}

// Fits each pose that it is given, unless it has fitted one like it. Those are between the images.
class RoughContest {
 public:
  RoughContest(std::span<const StudyView> source, const StudyView& target,
               const DinoOptions& options)
      : source_(source), target_(target), options_(options), matches_(source.size()) {}

  const std::vector<RoughFit>& fits() const { return fits_; }
  const RoughFit* best() const { return fits_.empty() ? nullptr : fits_.data(); }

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
    const Affine settled =
        settle_pose(matches(look), between_pictures(look, pose.source_from_target), options_.pose)
            .source_from_target;
    if (!is_new(between_images(look, settled))) return;

    const BySide<ObjectView> views{source.view, target_.view};
    const Cues cues{{source.picture, target_.picture},
                    by_side([&](Side side) { return views[side].object; }),
                    matches(look),
                    by_side([&](Side side) {
                      return Silhouette{views[side].object, views[side].features->crop};
                    })};
    const Refined refined = refine_warp(settled, cues, options_.refinement, {});

    const Affine found = between_images(look, refined.source_from_target.affine);
    Evidence evidence = evidence_for(refined.source_from_target, views, cues.matches, kRoughStep);
    evidence.edges = refined.edge_agreement;
    evidence.anisotropy = found.anisotropy();
    evidence.uprightness = uprightness(found);
    const double worth = evidence.merit() - prior_cost(found, options_.pose);
    fits_.insert(std::ranges::upper_bound(fits_, worth, std::greater(), &RoughFit::worth),
                 {look, refined.source_from_target, evidence, worth});
  }

 private:
  // Notes it, too.
  bool is_new(const Affine& pose) {
    constexpr double kLeastChange = 0.2;
    const bool known = std::ranges::any_of(tried_, [&](const Affine& tried) {
      return cv::norm((tried.inverse() * pose).linear - cv::Matx22d::eye()) < kLeastChange;
    });
    if (!known) tried_.push_back(pose);
    return !known;
  }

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
  std::vector<Affine> tried_;
  std::vector<RoughFit> fits_;
};

// The best pose of that hand that the source suggests in its quarter turns.
PoseHypothesis roughly_turned_pose(RoughContest& contest, bool mirrored) {
  return std::ranges::max({contest.pose_from(1, mirrored), contest.pose_from(2, mirrored),
                           contest.pose_from(3, mirrored)},
                          {}, &PoseHypothesis::support);
}

// Tokens can take a mirrored copy for a plain one. The full fit has SIFT to tell it so.
void try_mirrored_copy(RoughContest& contest, const DinoOptions& options) {
  constexpr double kPartsOfCopy = 0.85;
  const RoughFit* best = contest.best();
  if (best == nullptr || best->evidence.parts < kPartsOfCopy ||
      best->evidence.edges >= options.same_surface)
    return;
  const PoseHypothesis mirrored = contest.pose_from((best->look + 4) % 8, false);
  if (mirrored.support > contest.pose_from(best->look, false).support) contest.enter(mirrored);
}

}  // namespace

std::vector<RoughFit> rough_fits(std::span<const StudyView> source, const StudyView& target) {
  const DinoOptions options = rough_options();
  RoughContest contest(source, target, options);
  const PoseHypothesis plain = contest.pose_from(0, false);
  const PoseHypothesis mirrored = contest.pose_from(0, true);
  if (plain.support >= options.plain_share * mirrored.support) contest.enter(plain);
  if (mirrored.support > options.mirrored_share * plain.support) contest.enter(mirrored);

  const RoughFit* best = contest.best();
  const bool settled = best != nullptr && best->evidence.parts >= options.least_like_parts &&
                       std::max(plain.support, mirrored.support) >= options.least_support &&
                       stands_upright(best->source_from_target.affine, best->evidence,
                                      {source[best->look].view, target.view}, options);
  if (!settled) {
    // Which of these the full fit would try is too close to tell.
    for (const PoseHypothesis& pose :
         {plain, mirrored, roughly_turned_pose(contest, false), roughly_turned_pose(contest, true)})
      contest.enter(pose);
  }
  try_mirrored_copy(contest, options);
  return contest.fits();
}

}  // namespace ads
