#include "core/align/refine/refinement.h"

#include <algorithm>
#include <cmath>

#include "core/base/cancel.h"
#include "core/base/parallel.h"
#include "core/features/patch_network.h"

namespace ads {
namespace {

std::optional<HalfwayFrame> frame_for(const Affine& source_from_target, const BySide<Image>& images,
                                      const BySide<Mask>& objects) {
  return halfway_frame(source_from_target, {objects, {images.source.size(), images.target.size()}});
}

std::vector<Constraint> match_constraints(const MatchCandidates& posed, const LatticeField& field,
                                          double reach) {
  const auto miss = [&](Point in_source, Point in_target) {
    return cv::norm(in_source - in_target - 2 * field((in_source + in_target) / 2)) / reach;
  };
  std::vector<Constraint> constraints;
  for (const Match& match : posed.expected(miss, 1)) {
    constraints.push_back(
        joining(match.in_source, match.in_target, match.weight * cv::Matx22d::eye()));
  }
  return constraints;
}

// The field's mean gradient on the objects. It only corrects the pose, so it is no strain.
cv::Matx22d affine_part(const LatticeField& field, const MatchCandidates& posed) {
  std::vector<Match> shifts;
  for (const Side side : kSides) {
    for (const auto& [at, share] : posed.places[side]) {
      const Point halfway = halfway_point(field, side, at);
      shifts.push_back({halfway, halfway + field(halfway), share});
    }
  }
  const std::optional<Affine> fit = fit_affine(shifts);
  return fit ? fit->linear - cv::Matx22d::eye() : cv::Matx22d();
}

FieldFitter fitter_from(const std::optional<Homography>& plane, const HalfwayFrame& frame,
                        double spacing) {
  constexpr int kSamples = 24;
  FieldFitter fitter(LatticeField(frame.box, spacing));
  if (!plane) return fitter;
  const Affine frame_from_source = frame.image_from_frame.source.inverse();
  std::vector<Constraint> constraints;
  for (const Point& p : lattice(frame.box, {kSamples, kSamples})) {
    const Point in_source = frame_from_source((*plane)(frame.image_from_frame.target(p)));
    // Near its horizon a homography goes anywhere.
    if (cv::norm(in_source - p) < kHalfwayRadius)
      constraints.push_back(joining(in_source, p, cv::Matx22d::eye()));
  }
  fitter.fit(constraints, {});
  return fitter;
}

// `silhouettes_meet` is from 0 to 1; see RefinementOptions::like_overlap.
CueWeights weights_at(double agreement, double silhouettes_meet, const RefinementOptions& options) {
  const double odds =
      std::pow(std::max(agreement, 0.0) / options.like_agreement, options.like_power);
  const auto blend = [&](double CueWeights::* cue, double reach = 1) {
    return options.unlike.*cue *
           std::pow(options.like.*cue / options.unlike.*cue, reach * odds / (1 + odds));
  };
  return {blend(&CueWeights::matches, silhouettes_meet),
          blend(&CueWeights::outlines, silhouettes_meet), blend(&CueWeights::edges),
          blend(&CueWeights::stretching)};
}

Stiffness stiffness_at(double agreement, const CueWeights& weights,
                       const RefinementOptions& options) {
  const double firmness =
      1 / (1 + std::pow(std::max(agreement, 0.0) / options.firm_agreement, options.firm_power));
  Stiffness stiffness = options.stiffness;
  stiffness.stretching = weights.stretching + firmness * options.firm_stretching;
  return stiffness;
}

// How well the edges agree under the affine that suits them best.
double polished_agreement(const EdgeCue& edges, const HalfwayFrame& frame) {
  constexpr int kRounds = 3;
  FieldFitter fitter(LatticeField(frame.box, kHalfwayRadius));
  for (int round = 0; round < kRounds; ++round)
    fitter.fit(edges.step(fitter.field()).constraints, {.bending = 1e6});
  return edges.step(fitter.field()).agreement;
}

// From 0 to 1; see RefinementOptions::same_surface.
double need_for_other_cues(double agreement, const EdgeCue& edges, const HalfwayFrame& frame,
                           const RefinementOptions& options) {
  double excess = agreement - options.same_surface;
  if (agreement >= options.worth_polishing)
    excess = std::max(excess, polished_agreement(edges, frame) - options.same_surface_polished);
  return 1 / (1 + std::exp(excess / options.same_surface_width));
}

// See RefinementOptions::silhouette_power.
double trust_in_outlines(const Cues& cues, double power) {
  double trust = 1;
  for (const Side side : kSides) {
    if (!cues.silhouettes || cues.objects[side].empty()) continue;
    const Silhouette& seen = (*cues.silhouettes)[side];
    const cv::Size size = seen.crop.grid * kMaskCellsPerPatch;
    const Affine image_from_cells = seen.crop.image_from_cells(size);
    trust *= std::pow(overlap(seen.mask.sample(image_from_cells, size),
                              cues.objects[side].sample(image_from_cells, size)),
                      power);
  }
  return trust;
}

void add_weighted(std::vector<Constraint>& all, const std::vector<Constraint>& more,
                  double weight) {
  for (const auto& [at, shift, precision] : more) all.push_back({at, shift, weight * precision});
}

}  // namespace

Refined refine_warp(const Affine& source_from_target, const Cues& cues,
                    const RefinementOptions& options, const std::stop_token& stop) {
  const std::optional<HalfwayFrame> frame =
      frame_for(source_from_target, cues.images, cues.objects);
  if (!frame) return {{source_from_target}};
  const MatchCandidates matches = cues.matches.transformed(
      by_side([&](Side side) { return frame->image_from_frame[side].inverse(); }));
  const double outline_trust = trust_in_outlines(cues, options.silhouette_power);
  std::optional<OutlineCue> outlines;
  if (cues.silhouettes)
    outlines.emplace(*cues.silhouettes, cues.objects, *frame, options.outline_resolution);
  const double spacing =
      std::max(options.spacing, std::sqrt(frame->box.area() / options.most_nodes));
  FieldFitter fitter = fitter_from(cues.plane, *frame, spacing);
  const double silhouettes_meet =
      outlines ? 1 / (1 + std::exp((options.like_overlap - outlines->overlap()) /
                                   options.like_overlap_width))
               : 1;

  // Each level at most doubles the one before, so that it starts within reach of its edges.
  const double own = std::min(frame->image_from_frame.source.mean_scale(),
                              frame->image_from_frame.target.mean_scale());
  const double finest = std::clamp(own, 1.0, options.finest);
  std::vector<std::pair<double, int>> levels{{options.coarse_resolution, options.coarse_rounds},
                                             {1, options.middle_rounds}};
  if (finest > 2) levels.emplace_back(std::sqrt(finest), options.fine_rounds);
  levels.emplace_back(finest, options.fine_rounds);
  std::erase_if(levels, [](const auto& level) { return level.second == 0; });

  double agreement = 0;
  double others_needed = 1;
  int round = 0;
  for (const auto& [resolution, rounds] : levels) {
    const EdgeCue edges(cues.images, cues.objects, *frame, resolution, options.edges);
    for (const int end = round + rounds; round < end; ++round) {
      throw_if_stopped(stop);
      const double left = std::max(0.0, 1 - round / static_cast<double>(options.coarse_rounds));
      const auto narrowing = [&](double first, double last) {
        return last * std::pow(first / last, left);
      };
      const LatticeField& field = fitter.field();
      std::vector<Constraint> at_matches;
      std::vector<Constraint> along_outlines;
      side_by_side(
          [&] {
            at_matches = match_constraints(
                matches, field, narrowing(options.first_match_reach, options.match_reach));
          },
          [&] {
            if (outlines)
              along_outlines = outlines->constraints(
                  field, narrowing(options.first_outline_reach, options.outline_reach));
          });
      const EdgeCue::Step step = edges.step(field);
      // At one scale, so that it means the same for small photographs and large.
      if (resolution <= 1) agreement = step.agreement;
      if (round == 0) others_needed = need_for_other_cues(agreement, edges, *frame, options);
      const CueWeights weights = weights_at(agreement, silhouettes_meet, options);
      std::vector<Constraint> constraints;
      add_weighted(constraints, at_matches, weights.matches * others_needed);
      add_weighted(constraints, along_outlines, weights.outlines * outline_trust * others_needed);
      add_weighted(constraints, step.constraints, weights.edges);

      Stiffness stiffness = stiffness_at(agreement, weights, options);
      stiffness.bending *= narrowing(options.first_stiffening, 1);
      // They are linear only near the field, so they wait until that has settled.
      std::vector<SumConstraint> balance;
      BalanceWeights held = options.balance;
      held.shape *= others_needed;
      if (left == 0) balance = balance_constraints(field, *frame, cues.objects, held);
      fitter.fit(constraints, stiffness, affine_part(field, matches), balance);
    }
  }
  return {warp_of(fitter.field(), *frame, cues.objects), agreement};
}

double edge_agreement(const Affine& source_from_target, const BySide<Image>& images,
                      const BySide<Mask>& objects, const RefinementOptions& options,
                      const std::optional<Homography>& plane) {
  const std::optional<HalfwayFrame> frame = frame_for(source_from_target, images, objects);
  if (!frame) return 0;
  return EdgeCue(images, objects, *frame, options.coarse_resolution, options.edges)
      .step(fitter_from(plane, *frame, kHalfwayRadius / 3).field())
      .agreement;
}

}  // namespace ads
