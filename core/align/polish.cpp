#include "core/align/polish.h"

#include <array>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/align/edge_cue.h"
#include "core/base/cancel.h"
#include "core/base/parallel.h"

namespace ads {
namespace {

// Weights are relative to the matches', and lengths are in pixels of the view.
constexpr double kStiffness = 0.16;
constexpr double kSlightBend = 2;
constexpr double kOutlineWeight = 35;
constexpr double kFirstReach = 26;
constexpr double kLastReach = 5;
constexpr int kCoarseRounds = 3;
constexpr int kFineRounds = 2;

// Stiff while the shapes are alike, which keeps noise out of d, and supple once they clearly
// differ.
double stiffness_for(const Warp& warp, const std::vector<Match>& matches) {
  std::vector<Match> warped = matches;
  for (Match& match : warped) match = {match.in_target, warp(match.in_target)};
  const std::optional<Affine> flat = fit_affine(warped);
  if (!flat) return kStiffness;
  double bend = 0;
  for (const Match& match : warped) bend += cv::norm((*flat)(match.in_target) - match.in_source);
  return kStiffness / std::pow(1 + bend / static_cast<double>(warped.size()) / kSlightBend, 2);
}

std::vector<Constraint> matches_and_outlines(const Cues& cues, const Warp& warp, double reach) {
  std::vector<Constraint> all = robust_constraints(cues.matches, warp, cues.tolerance);
  if (!cues.outlines) return all;
  for (Constraint& constraint : cues.outlines->read(warp, reach)) {
    constraint.precision *= kOutlineWeight;
    all.push_back(constraint);
  }
  return all;
}

}  // namespace

WarpFitter fitter_over(const cv::Mat1b& object) {
  const cv::Rect box = cv::boundingRect(object > 127);
  const cv::Rect2d whole = bounds_of(object.size());
  return {std::min(box.width, box.height) < 8 ? whole : bounds_of(box.size()) + Point(box.tl()),
          {}};
}

Polished polish(const SharedView& view, const Cues& cues, Warp start, const std::stop_token& stop) {
  const WarpFitter fitter = fitter_over(cues.object);
  std::optional<EdgeCue> coarse;
  std::optional<EdgeCue> fine;
  side_by_side([&] { coarse.emplace(view, cues.object, 2); },
               [&] { fine.emplace(view, cues.object, 1); });
  Polished result{std::move(start)};
  const int rounds = kCoarseRounds + kFineRounds;
  for (int round = 0; round < rounds; ++round) {
    throw_if_stopped(stop);
    const Warp& warp = result.within_view;
    const double reach = kFirstReach * std::pow(kLastReach / kFirstReach, round / (rounds - 1.0));
    EdgeCue::Reading edges;
    std::vector<Constraint> others;
    double stiffness = 0;
    side_by_side([&] { edges = (round < kCoarseRounds ? coarse : fine)->read(warp); },
                 [&] {
                   others = matches_and_outlines(cues, warp, reach);
                   stiffness = stiffness_for(warp, cues.matches);
                 });
    std::ranges::copy(others, std::back_inserter(edges.constraints));
    result = {fitter.fit(edges.constraints, stiffness), edges.agreement};
  }
  return result;
}

}  // namespace ads
