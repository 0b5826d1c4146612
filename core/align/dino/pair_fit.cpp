#include "core/align/dino/pair_fit.h"

#include <algorithm>
#include <array>

#include "core/align/dino/posed_views.h"
#include "core/align/dino/silhouette_turn.h"
#include "core/base/parallel.h"

namespace ads {
namespace {

// The plain pose, then the mirrored one. Tokens name parts whichever way they face, so one set of
// matches serves both.
std::array<std::optional<PoseHypothesis>, 2> poses_of_both_hands(const MatchCandidates& matches,
                                                                 const PoseOptions& options) {
  std::array<std::optional<PoseHypothesis>, 2> poses;
  in_parallel(2, [&](int hand) { poses[hand] = find_pose(matches, hand == 1, options); });
  return poses;
}

double support_of(const std::optional<PoseHypothesis>& pose) {
  return pose ? pose->support : 0;
}

// The best pose that the target suggests when it is looked at in quarter turns.
std::optional<PoseHypothesis> turned_pose(const FoundPair& pair) {
  const ObjectView& target = pair.views.target;
  std::optional<PoseHypothesis> best;
  for (const double degrees : {90, 180, 270}) {
    const Crop crop = crop_of(transformed_box(rotation(-degrees), target.features->crop.box()),
                              pair.options.turned_patches, rotation(degrees));
    ObjectView turned = target;
    turned.features =
        pair.extractor.extract(pair.images.target, crop, Framing::close_up, pair.stop);
    turned.shares = shares_of(target.object, *turned.features);
    const MatchCandidates matches = match_tokens({pair.views.source, turned}, pair.options.tokens);
    for (const auto& pose : poses_of_both_hands(matches, pair.options.pose)) {
      if (support_of(pose) > support_of(best)) best = pose;
    }
  }
  return best;
}

// Tokens can read a turned, plain object as upright. Its silhouettes then meet poorly, and would
// meet better at another angle.
bool may_be_turned(const FoundPair& pair, const PairFit& fit) {
  return fit.evidence.silhouettes < pair.options.convincing_overlap &&
         gain_from_turning(pair.views.source.object, pair.views.target.object,
                           fit.source_from_target.affine) > pair.options.notable_gain;
}

Cues cues_from(const FoundPair& pair, const BySide<ObjectView>& views, const BySide<Mask>& objects,
               MatchCandidates matches) {
  Cues cues{{pair.images.source.image, pair.images.target.image}, objects, std::move(matches)};
  if (!views.source.silhouette.empty() && !views.target.silhouette.empty()) {
    cues.silhouettes = {{views.source.silhouette, views.source.features->crop},
                        {views.target.silhouette, views.target.features->crop}};
  }
  return cues;
}

// Refines each pose that it is given, and keeps the best fit.
class Contest {
 public:
  Contest(const FoundPair& pair, const std::function<void(const Affine&)>& pose_found)
      : pair_(pair),
        pose_found_(pose_found),
        matches_(match_tokens(pair.views, pair.options.tokens)) {}

  const MatchCandidates& matches() const { return matches_; }
  const std::optional<PairFit>& best() const { return best_; }

  // Tokens would only blur a pose that is `exact`.
  void enter(Affine pose, const SiftPose* exact = nullptr) {
    if (!best_ && pose_found_) pose_found_(pose);
    const DinoOptions& options = pair_.options;
    const bool upright = is_upright(pose, options);
    const PosedViews posed = views_in_pose(pair_, pose, Side::target);
    Cues cues = cues_from(pair_, posed.views, posed.objects, matches_);
    if (exact) cues.plane = exact->plane;
    if (posed.renewed.source || posed.renewed.target) {
      cues.matches = match_tokens(posed.views, options.tokens);
      if (!exact) pose = settle_pose(cues.matches, pose, options.pose).source_from_target;
    }
    PairFit fit = fit_to(pose, cues, posed.views, cues.matches);
    const double worth = fit.evidence.merit() -
                         prior_cost(fit.source_from_target.affine, options.pose) -
                         (exact ? options.sift_cost : 0);
    if (worth <= best_worth_) return;
    best_ = std::move(fit);
    best_worth_ = worth;
    one_sided_ =
        upright || exact ? std::nullopt : std::optional(OneSided{pose, posed, cues.matches});
  }

  // Poses are told apart with the target alone turned to them. A winner that needed it is fitted
  // again with the source turned as well, so that exchanging the images gives its inverse.
  std::optional<PairFit> winner() const {
    const DinoOptions& options = pair_.options;
    if (!one_sided_ || best_->evidence.edges >= options.same_surface) return best_;
    const auto& [pose, first, first_matches] = *one_sided_;
    const PosedViews second = views_in_pose(pair_, pose, Side::source);
    Cues cues = cues_from(pair_, {first.views.source, second.views.target},
                          {first.objects.source, second.objects.target}, first_matches);
    cues.matches.add(match_tokens(second.views, options.tokens));
    return fit_to(settle_pose(cues.matches, pose, options.pose).source_from_target, cues,
                  first.views, first_matches);
  }

 private:
  struct OneSided {
    Affine pose;
    PosedViews posed;
    MatchCandidates matches;
  };

  // It is judged by `views` and their `matches`.
  PairFit fit_to(const Affine& pose, const Cues& cues, const BySide<ObjectView>& views,
                 const MatchCandidates& matches) const {
    const Refined refined = refine_warp(pose, cues, pair_.options.refinement, pair_.stop);
    PairFit fit{refined.source_from_target,
                cues.objects.target.empty() ? views.target.object : cues.objects.target,
                evidence_for(refined.source_from_target, views, matches)};
    fit.evidence.edges = refined.edge_agreement;
    // A turn can disguise the target before it is posed, and a poor pose after.
    fit.evidence.kind = std::max(fit.evidence.kind, kind_likeness(pair_.views));
    return fit;
  }

  const FoundPair& pair_;
  const std::function<void(const Affine&)>& pose_found_;
  MatchCandidates matches_;
  std::optional<PairFit> best_;
  double best_worth_ = -HUGE_VAL;
  std::optional<OneSided> one_sided_;
};

}  // namespace

std::optional<PairFit> fit_pair(const FoundPair& pair, const std::optional<SiftPose>& sift_pose,
                                const std::function<void(const Affine&)>& pose_found) {
  const DinoOptions& options = pair.options;
  Contest contest(pair, pose_found);
  if (sift_pose) {
    contest.enter(sift_pose->source_from_target, &*sift_pose);
    if (contest.best()->evidence.edges >= options.beyond_contest) return contest.winner();
  }

  const auto [plain, mirrored] = poses_of_both_hands(contest.matches(), options.pose);
  if (plain && plain->support >= options.plain_share * support_of(mirrored))
    contest.enter(plain->source_from_target);
  if (mirrored && mirrored->support > options.mirrored_share * support_of(plain))
    contest.enter(mirrored->source_from_target);

  const double upright_support = std::max(support_of(plain), support_of(mirrored));
  const bool settled =
      contest.best() && upright_support >= options.least_support &&
      uprightness(contest.best()->source_from_target.affine) >= options.least_uprightness &&
      !may_be_turned(pair, *contest.best());
  if (settled && contest.best()->evidence.parts >= options.least_like_parts)
    return contest.winner();
  const std::optional<PoseHypothesis> turned = turned_pose(pair);
  if (settled && support_of(turned) < upright_support) return contest.winner();
  if (turned && uprightness(turned->source_from_target) < options.least_uprightness) {
    // Tokens of a turned object often mistake its left for its right, so both hands are tried.
    contest.enter(turned->source_from_target);
    contest.enter(about(pair.views.source.object.centroid(), scaling(-1, 1)) *
                  turned->source_from_target);
  }
  return contest.winner();
}

}  // namespace ads
