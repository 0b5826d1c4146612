#include "core/align/fit/warp_fit.h"

#include <algorithm>
#include <cmath>

#include "core/align/fit/elastic_terms.h"
#include "core/align/fit/match_term.h"
#include "core/base/cancel.h"
#include "core/base/parallel.h"

namespace ads {
namespace {

// Pixels for each unit of the frame, at the coarse levels.
constexpr double kCoarseResolution = 0.5;

std::optional<HalfwayFrame> frame_for(const Affine& source_from_target, const BySide<Image>& images,
                                      const BySide<Mask>& objects) {
  return halfway_frame(source_from_target, {objects, {images.source.size(), images.target.size()}});
}

// Zero, or as near to the plane as it can be without a fold.
LatticeField first_field(const HalfwayFrame& frame, double spacing,
                         const std::optional<Homography>& plane) {
  // The box of a compact object is about three radii across. A larger one gets no more nodes.
  constexpr double kLargestBox = 4 * kHalfwayRadius;
  LatticeField field(frame.box, spacing * std::max(1.0, std::sqrt(frame.box.area()) / kLargestBox));
  if (!plane) return field;
  const cv::Size nodes = field.shifts().size();
  BandSystem system(nodes);
  bending_term(field, 1, &system);
  const Affine frame_from_source = frame.image_from_frame.source.inverse();
  for (const Point& p : lattice(frame.box, nodes)) {
    const Point in_source = frame_from_source((*plane)(frame.image_from_frame.target(p)));
    // Near its horizon a homography goes anywhere.
    if (cv::norm(in_source - p) < kHalfwayRadius)
      system.add(field, {joining(in_source, p, cv::Matx22d::eye())}, 1);
  }
  const cv::Mat2d goal = system.solved().value_or(field.shifts());
  return moved_without_folds(moved_without_folds(field, goal), goal);
}

}  // namespace

struct WarpFit::Trial {
  LatticeField field;
  TermValue matches = {};
  TermValue outlines = {};
  EdgeTerm::Value edges = {};
  EnergyTerms energy = {};
};

WarpFit::WarpFit(const Affine& source_from_target, Cues cues, const FitOptions& options,
                 std::stop_token stop)
    : pose_(source_from_target),
      cues_(std::move(cues)),
      options_(options),
      stop_(std::move(stop)),
      frame_(frame_for(pose_, cues_.images, cues_.objects)),
      field_(frame_ ? first_field(*frame_, options.spacing, cues_.plane) : LatticeField({}, 1)),
      energy_(options.weights) {
  if (!frame_) return;
  if (cues_.silhouettes) outlines_.emplace(*cues_.silhouettes, cues_.objects, *frame_);
  const EdgeTerm edges(cues_.images, cues_.objects, *frame_, kCoarseResolution);
  agreement_ = edges.value(field_).agreement;
  minimise(edges, options.widening);
  minimise(edges, 1);
}

void WarpFit::fit_fine_levels() {
  if (!frame_) return;
  const double own = std::min(frame_->image_from_frame.source.mean_scale(),
                              frame_->image_from_frame.target.mean_scale());
  const double finest = std::clamp(own, 1.0, options_.finest);
  // Each level at most doubles the one before, so that it starts within reach of its edges.
  const int doublings = cvCeil(std::log2(finest) - 0.1);
  for (int level = 0; level <= doublings; ++level) {
    const double resolution = level == 0 ? 1 : std::pow(finest, 1.0 * level / doublings);
    const double agreement = agreement_;
    minimise(EdgeTerm(cues_.images, cues_.objects, *frame_, resolution), 1);
    // At one scale, so that it means the same for small photographs and large.
    if (level > 0) agreement_ = agreement;
  }
}

EnergyTerms WarpFit::weights_now() const {
  const double disagreement = 1 - std::clamp(agreement_, 0.0, 1.0);
  EnergyTerms weights = options_.weights;
  weights.matches *= std::pow(disagreement, options_.handover);
  weights.outlines *= options_.share_left_by(agreement_);
  return weights;
}

WarpFit::Trial WarpFit::trial_of(LatticeField field, const Level& level) const {
  const EnergyTerms& weights = level.weights;
  Trial trial{std::move(field)};
  side_by_side(
      [&] {
        trial.matches =
            match_term(cues_.matches, *frame_, trial.field, level.widening * options_.match_reach);
        add_priors(trial, nullptr);
      },
      [&] {
        if (outlines_)
          trial.outlines = outlines_->value(trial.field, level.widening * options_.outline_reach);
      });
  trial.edges = level.edges.value(trial.field);
  trial.energy.matches = weights.matches * trial.matches.cost;
  trial.energy.outlines = weights.outlines * trial.outlines.cost;
  trial.energy.edges = weights.edges * trial.edges.cost;
  return trial;
}

void WarpFit::add_priors(Trial& trial, BandSystem* system) const {
  const EnergyTerms& weights = options_.weights;
  trial.energy.bending = bending_term(trial.field, weights.bending, system);
  trial.energy.area = area_term(trial.field, weights.area, system);
}

void WarpFit::minimise(const EdgeTerm& edges, double widening) {
  constexpr int kMostSteps = 30;
  const EnergyTerms weights = weights_now();
  const Level level{edges, widening, weights};
  Trial now = trial_of(field_, level);
  for (int step = 0; step < kMostSteps; ++step) {
    throw_if_stopped(stop_);
    const cv::Mat2d& shifts = now.field.shifts();
    BandSystem system(shifts.size());
    system.add(now.field, now.matches.constraints, weights.matches);
    system.add(now.field, now.outlines.constraints, weights.outlines);
    system.add(now.field, now.edges.constraints, weights.edges);
    add_priors(now, &system);
    system.damp(shifts, 1e-10);
    const std::optional<cv::Mat2d> goal = system.solved();
    if (!goal) break;
    // Reweighting errs on the short side, so a longer step is tried first.
    const double before = now.energy.total();
    for (const double length : {1.5, 0.5}) {
      const cv::Mat2d end(shifts + length * (*goal - shifts));
      Trial next = trial_of(moved_without_folds(now.field, end), level);
      if (next.energy.total() >= before) continue;
      now = std::move(next);
      break;
    }
    if (before - now.energy.total() < options_.tolerance) break;
  }
  field_ = now.field;
  energy_ = now.energy;
  agreement_ = now.edges.agreement;
}

Point WarpFit::in_source(Point in_target) const {
  if (!frame_) return pose_(in_target);
  const Point halfway =
      halfway_point(field_, Side::target, frame_->image_from_frame.target.inverse()(in_target));
  return frame_->image_from_frame.source(halfway + field_(halfway));
}

Warp WarpFit::warp() const {
  return frame_ ? warp_of(field_, *frame_, cues_.objects) : Warp{pose_};
}

double edge_agreement(const Affine& source_from_target, const BySide<Image>& images,
                      const BySide<Mask>& objects, const std::optional<Homography>& plane) {
  const std::optional<HalfwayFrame> frame = frame_for(source_from_target, images, objects);
  if (!frame) return 0;
  return EdgeTerm(images, objects, *frame, kCoarseResolution)
      .value(first_field(*frame, kHalfwayRadius / 3, plane))
      .agreement;
}

}  // namespace ads
