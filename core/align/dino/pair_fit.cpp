#include "core/align/dino/pair_fit.h"

#include <algorithm>
#include <cmath>

#include "core/align/dino/hypothesis.h"
#include "core/align/dino/silhouette_pose.h"
#include "core/base/parallel.h"

namespace ads {
namespace {

// A pair of objects that the images may have in common.
struct ObjectPair {
  const FoundPair& found;
  RotationPrior rotations;
};

// A pose, with the views that suggested it.
struct PoseProposal {
  const ObjectPair* objects;
  Affine pose;
  PosedViews posed;
  double score = 0;  // See coarse_score().
};

// What is kept of each FittedHypothesis, to tell how clearly the best one wins.
struct PoseCosts {
  Affine pose;
  double cost = 0;
  double turn_cost = 0;
};

// Fits the poses that the pairs suggest, and keeps the one of least cost.
class HypothesisSelection {
 public:
  HypothesisSelection(const std::vector<FoundPair>& pairs,
                      const std::function<void(const Affine&)>& pose_found)
      : options_(pairs.at(0).options), pose_found_(pose_found) {
    for (const FoundPair& pair : pairs)
      objects_.push_back({pair, {pair.views, options_.hypotheses.upright_odds}});
  }

  void try_sift(const SiftPose& sift) {
    const ObjectPair& objects = objects_.front();
    PoseProposal proposal{&objects, sift.source_from_target, upright_views(objects.found, {0, 0})};
    retake_in_pose(objects.found, proposal.pose, proposal.posed);
    // Tokens would only blur this pose. It has its prior like any other, since SIFT also matches a
    // face's left side to its right.
    fit(proposal, sift.plane);
  }

  // Those with a chance from `least` up to `most`.
  void try_turns(double least, double most) {
    std::vector<PoseProposal> proposals;
    for (const ObjectPair& objects : objects_) {
      for (const RotationPrior::Turn& turn : objects.rotations.turns()) {
        if (turn.chance >= least && turn.chance < most) propose(objects, turn.quarters, proposals);
      }
    }
    std::ranges::stable_sort(proposals, std::greater(), &PoseProposal::score);
    for (PoseProposal& proposal : proposals) {
      best_score_ = std::max(best_score_, proposal.score);
      if (proposal.score < best_score_ + std::log(options_.hypotheses.contending)) break;
      if (is_new(proposal)) settle_and_fit(proposal);
    }
  }

  void try_silhouettes() {
    if (!best_) return;
    const BySide<Mask> masks{best_->views.source.silhouette, best_->views.target.silhouette};
    if (masks.source.empty() || masks.target.empty()) return;
    const ObjectPair& objects = *best_objects_;
    const double share = best_->has_exact_silhouettes() ? options_.hypotheses.exact_silhouette_share
                                                        : options_.hypotheses.silhouette_share;
    const std::optional<Affine> pose =
        silhouette_pose(masks, best_->pose, share, objects.found.no_mirror);
    if (!pose) return;
    PoseProposal proposal{&objects, *pose, upright_views(objects.found, {0, 0})};
    if (is_new(proposal)) settle_and_fit(proposal);
  }

  Evidence evidence() const { return best_ ? best_->evidence : Evidence(); }

  std::optional<PairFit> finish() {
    if (!best_) return std::nullopt;
    double odds = 1;
    for (const auto& [pose, cost, turn_cost] : fitted_) {
      if (is_upright(pose.inverse() * best_->pose, options_.hypotheses)) continue;
      // A pose that fitted better, and lost only by being turned, leaves the winner in doubt.
      const double lead =
          cost - best_->cost + (cost < best_->cost ? 0 : turn_cost - best_->turn_cost);
      odds += std::exp(-lead / options_.hypotheses.telling_cost);
    }
    best_->evidence.pose_chance = 1 / odds;
    WarpFit& fit = best_->fit;
    fit.fit_fine_levels();
    best_->evidence.edges = fit.edge_agreement();
    return PairFit{fit.warp(), best_->views, best_->evidence};
  }

 private:
  double prior_of(const PoseProposal& proposal) const {
    return pose_prior(proposal.pose, proposal.objects->rotations, options_.hypotheses);
  }

  // Tokens name parts whichever way they face, so one set of matches serves both reflections.
  void propose(const ObjectPair& objects, const BySide<int>& quarters,
               std::vector<PoseProposal>& proposals) const {
    const PosedViews posed = upright_views(objects.found, quarters);
    std::array<std::optional<PoseHypothesis>, 2> poses;
    in_parallel(objects.found.no_mirror ? 1 : 2, [&](int mirrored) {
      poses.at(mirrored) = find_pose(posed.matches, mirrored == 1, options_.pose);
    });
    for (const std::optional<PoseHypothesis>& pose : poses) {
      if (!pose) continue;
      PoseProposal& proposal =
          proposals.emplace_back(PoseProposal{&objects, pose->source_from_target, posed});
      proposal.score = coarse_score(*pose, prior_of(proposal));
    }
  }

  // Notes it, too. Views in two turns often suggest one pose.
  bool is_new(const PoseProposal& proposal) {
    const bool known = std::ranges::any_of(tried_, [&](const auto& tried) {
      return tried.first == proposal.objects &&
             is_upright(tried.second.inverse() * proposal.pose, options_.hypotheses);
    });
    tried_.emplace_back(proposal.objects, proposal.pose);
    return !known;
  }

  void settle_and_fit(PoseProposal& proposal) {
    constexpr int kMostRetakes = 2;
    auto& [objects, pose, posed, score] = proposal;
    for (int i = 0; i < kMostRetakes && retake_in_pose(objects->found, pose, posed); ++i)
      pose = settle_pose(posed.matches, pose, options_.pose).source_from_target;
    fit(proposal, {});
  }

  void fit(const PoseProposal& proposal, const std::optional<Homography>& plane) {
    const FoundPair& pair = proposal.objects->found;
    const PosedViews& posed = proposal.posed;
    const Affine& pose = proposal.pose;
    if (!best_ && pose_found_) pose_found_(pose);
    const auto objects =
        by_side([&](Side side) { return posed.leads[side] ? posed.views[side].object : Mask(); });
    FittedHypothesis fitted(
        pose, prior_of(proposal),
        {{pair.images.source.image, pair.images.target.image}, objects, posed.matches, {}, plane},
        posed.views, options_, pair.stop);
    // A turn can disguise an object before it is posed, and a poor pose after.
    Evidence& evidence = fitted.evidence;
    evidence.kind = std::max(evidence.kind, kind_likeness(pair.views));
    evidence.likeness = std::max(evidence.likeness, class_likeness(pair.views));
    evidence.rotation = proposal.objects->rotations.chance_of(pose);
    fitted_.push_back({pose, fitted.cost, fitted.turn_cost});
    if (best_ && best_->cost + best_->turn_cost <= fitted.cost + fitted.turn_cost) return;
    best_ = std::move(fitted);
    best_objects_ = proposal.objects;
  }

  const DinoOptions& options_;
  const std::function<void(const Affine&)>& pose_found_;
  std::vector<ObjectPair> objects_;
  std::vector<std::pair<const ObjectPair*, Affine>> tried_;
  std::vector<PoseCosts> fitted_;
  double best_score_ = -HUGE_VAL;
  std::optional<FittedHypothesis> best_;
  const ObjectPair* best_objects_ = nullptr;
};

}  // namespace

std::optional<PairFit> fit_pair(const std::vector<FoundPair>& pairs,
                                const std::optional<SiftPose>& sift_pose,
                                const std::function<void(const Affine&)>& pose_found) {
  const HypothesisOptions& options = pairs.at(0).options.hypotheses;
  HypothesisSelection selection(pairs, pose_found);
  if (sift_pose) selection.try_sift(*sift_pose);
  if (selection.evidence().edges < options.one_surface) {
    selection.try_turns(options.likely_turn, HUGE_VAL);
    if (confidence_from(selection.evidence()) < options.sure_fit)
      selection.try_turns(0, options.likely_turn);
    selection.try_silhouettes();
  }
  return selection.finish();
}

}  // namespace ads
