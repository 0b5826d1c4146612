#include "core/align/dino/second_look.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/align/polish.h"
#include "core/image/resample.h"

namespace ads {
namespace {

// In pixels of the view, where a patch is 14.
constexpr double kFirstSearch = 50;
constexpr double kLastSearch = 20;
constexpr double kMatchTolerance = 10;
constexpr int kMatchRounds = 3;
constexpr double kMatchStiffness = 0.01;
// A pose that moves this much is worth another look.
constexpr double kLargeCorrection = 0.3;

struct Look {
  SharedView view;
  cv::Mat1b silhouette;
  Described patches;
};

Look look_in_pose(PatchNetwork& network, const Subject& source, const Image& target,
                  const std::optional<Mask>& target_mask, const Affine& source_from_target,
                  const std::stop_token& stop) {
  Look look{{source.crop, source.rgb, target, source_from_target}, {}, {}};
  const SharedView& view = look.view;
  const Patches patches = network.look(view.target, stop);
  look.silhouette = target_mask ? target_mask->sample(view.target_from_view, view.size())
                                : object_mask(patches.object_logits, view.target, source.object);
  look.silhouette &= view.target_seen;
  // Where the network misses the object, the source's mask is the best guess at its place.
  const bool found = overlap(look.silhouette, source.object & view.target_seen) > 0.3;
  look.patches = describe(patches, found ? look.silhouette : source.object & view.target_seen,
                          resizing(view.size(), patches.grid));
  return look;
}

// Matches and warp improve each other in turn, as the search narrows.
std::vector<Match> settle_matches(const TokenMatcher& matcher, const cv::Mat1b& object,
                                  Warp& warp) {
  const WarpFitter fitter = fitter_over(object);
  std::vector<Match> matches;
  for (int round = 0; round < kMatchRounds; ++round) {
    const double reach =
        kFirstSearch * std::pow(kLastSearch / kFirstSearch, round / (kMatchRounds - 1.0));
    matches = matcher.near(warp, reach);
    const double slack = reach / kLastSearch;
    warp = fitter.fit(robust_constraints(matches, warp, kMatchTolerance * slack),
                      kMatchStiffness * slack * slack);
  }
  return matches;
}

double silhouette_overlap(const Subject& source, const Look& look, const Warp& within_view) {
  const cv::Mat2f points = source_points(within_view, {}, look.view.size());
  const cv::Mat1b warped = resample(source.object, points, cv::Matx22d::eye(), Beyond::zero);
  return overlap(warped & look.view.target_seen, look.silhouette);
}

}  // namespace

Refined refine(PatchNetwork& network, const Subject& source, const Image& target,
               const std::optional<Mask>& target_mask, const Affine& source_from_target,
               Start start, const std::stop_token& stop) {
  Described own = source.patches;
  own.frame_from_grid = resizing(source.crop.size(), own.grid);
  Affine pose = source_from_target;
  for (bool last = start == Start::exact;; last = true) {
    const Look look = look_in_pose(network, source, target, target_mask, pose, stop);
    const SharedView& view = look.view;
    const TokenMatcher matcher(own, look.patches);
    Warp warp;
    Cues cues{source.object, settle_matches(matcher, source.object, warp), kMatchTolerance};

    const auto correction = fit_affine_robustly(cues.matches, {.tolerance = 2 * kMatchTolerance});
    if (!last && correction &&
        cv::norm(correction->source_from_target.linear - cv::Matx22d::eye()) > kLargeCorrection) {
      pose = view.between_images({correction->source_from_target}).affine;
      continue;
    }

    cues.outlines.emplace(source.silhouette, look.silhouette, view.target_seen);
    const Polished polished = polish(view, cues, start == Start::exact ? Warp() : warp, stop);
    return {view.between_images(polished.within_view),
            mask_in_image(look.silhouette, view.target_from_view, target.size()),
            {.likeness = likeness_of(own, look.patches, polished.within_view),
             .silhouettes = silhouette_overlap(source, look, polished.within_view),
             .edges = polished.edge_agreement,
             .anisotropy = pose.anisotropy()}};
  }
}

}  // namespace ads
