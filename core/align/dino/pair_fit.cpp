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

struct TurnedPose {
  std::optional<PoseHypothesis> pose;
  Side turned = Side::target;
};

// The best pose that either image suggests when it is looked at in quarter turns. Tokens know an
// upright object best, so it matters which of the two is turned.
TurnedPose turned_pose(const FoundPair& pair) {
  TurnedPose best;
  for (const Side side : kSides) {
    const ObjectView& own = pair.views[side];
    for (const double degrees : {90, 180, 270}) {
      const Crop crop = crop_of(transformed_box(rotation(-degrees), own.features->crop.box()),
                                pair.options.turned_patches, rotation(degrees));
      BySide<ObjectView> views = pair.views;
      views[side].features =
          pair.extractor.extract(pair.images[side], crop, Framing::close_up, pair.stop);
      views[side].shares = shares_of(own.object, *views[side].features);
      const MatchCandidates matches = match_tokens(views, pair.options.tokens);
      for (const auto& pose : poses_of_both_hands(matches, pair.options.pose)) {
        if (support_of(pose) > support_of(best.pose)) best = {pose, side};
      }
    }
  }
  return best;
}

// With left and right exchanged in the image that is upright.
Affine other_hand(const Affine& source_from_target, const FoundPair& pair, Side upright) {
  const Affine mirror = about(pair.views[upright].object.centroid(), scaling(-1, 1));
  return upright == Side::source ? mirror * source_from_target : source_from_target * mirror;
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
  void enter(Affine pose, Side turned = Side::target, const SiftPose* exact = nullptr) {
    if (!best_ && pose_found_) pose_found_(pose);
    const DinoOptions& options = pair_.options;
    const bool upright = is_upright(pose, options);
    const PosedViews posed = views_in_pose(pair_, pose, turned);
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
    best_cues_ = cues;
    best_worth_ = worth;
    one_sided_ = upright || exact ? std::nullopt
                                  : std::optional(OneSided{pose, turned, posed, cues.matches});
  }

  // Poses are told apart with one image alone turned to them. A winner that needed it is fitted
  // again with the other turned as well, so that exchanging the images gives its inverse.
  std::optional<PairFit> winner() const {
    const DinoOptions& options = pair_.options;
    if (!best_) return std::nullopt;
    if (!one_sided_ || best_->evidence.edges >= options.same_surface)
      return finished(*best_, best_cues_);
    const auto& [pose, turned, first, first_matches] = *one_sided_;
    const PosedViews second = views_in_pose(pair_, pose, other(turned));
    PosedViews unturned = first;
    unturned.views[turned] = second.views[turned];
    unturned.objects[turned] = second.objects[turned];
    Cues cues = cues_from(pair_, unturned.views, unturned.objects, first_matches);
    cues.matches.add(match_tokens(second.views, options.tokens));
    return finished(fit_to(settle_pose(cues.matches, pose, options.pose).source_from_target, cues,
                           first.views, first_matches),
                    cues);
  }

 private:
  struct OneSided {
    Affine pose;
    Side turned;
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
    fit.evidence.likeness = std::max(fit.evidence.likeness, class_likeness(pair_.views));
    return fit;
  }

  // The evidence stays that of the firm warp, since a supple one can be made to agree with
  // anything.
  PairFit finished(PairFit fit, const Cues& cues) const {
    if (const std::optional<PartFitOptions>& options = pair_.options.parts) {
      fit.source_from_target =
          fit_parts({fit.source_from_target, fit.evidence.edges}, cues, *options, pair_.stop);
    }
    return fit;
  }

  const FoundPair& pair_;
  const std::function<void(const Affine&)>& pose_found_;
  MatchCandidates matches_;
  std::optional<PairFit> best_;
  Cues best_cues_;
  double best_worth_ = -HUGE_VAL;
  std::optional<OneSided> one_sided_;
};

}  // namespace

std::optional<PairFit> fit_pair(const FoundPair& pair, const std::optional<SiftPose>& sift_pose,
                                const std::function<void(const Affine&)>& pose_found) {
  const DinoOptions& options = pair.options;
  Contest contest(pair, pose_found);
  if (sift_pose) {
    contest.enter(sift_pose->source_from_target, Side::target, &*sift_pose);
    if (contest.best()->evidence.edges >= options.beyond_contest) return contest.winner();
  }

  const auto [plain, mirrored] = poses_of_both_hands(contest.matches(), options.pose);
  if (plain && plain->support >= options.plain_share * support_of(mirrored))
    contest.enter(plain->source_from_target);
  if (mirrored && mirrored->support > options.mirrored_share * support_of(plain))
    contest.enter(mirrored->source_from_target);

  const double upright_support = std::max(support_of(plain), support_of(mirrored));
  const std::optional<PairFit>& best = contest.best();
  const bool settled =
      best && upright_support >= options.least_support &&
      stands_upright(best->source_from_target.affine, best->evidence, pair.views, options);
  if (settled && best->evidence.parts >= options.least_like_parts) return contest.winner();
  const auto [turned, side] = turned_pose(pair);
  if (settled && support_of(turned) < upright_support) return contest.winner();
  if (turned && uprightness(turned->source_from_target) < options.least_uprightness) {
    // Tokens of a turned object often mistake its left for its right, so both hands are tried.
    contest.enter(turned->source_from_target, side);
    contest.enter(other_hand(turned->source_from_target, pair, other(side)), side);
  }
  return contest.winner();
}

}  // namespace ads
