#pragma once

#include <stop_token>

#include "core/align/outline_cue.h"
#include "core/align/shared_view.h"

namespace ads {

// What a warp is fitted to, in a shared view's pixels.
struct Cues {
  cv::Mat1b object;  // The source's mask.
  std::vector<Match> matches;
  double tolerance = 1;  // The error of a good match.
  std::optional<OutlineCue> outlines = {};
};

struct Polished {
  Warp within_view;
  double edge_agreement = 0;  // See EdgeCue.
};

// Splines over the object, from one view of it to another.
WarpFitter fitter_over(const cv::Mat1b& object);

// Refines `start` against the matches, the silhouettes and the edges together, from coarse to
// fine. Edges take over wherever they agree.
Polished polish(const SharedView& view, const Cues& cues, Warp start, const std::stop_token& stop);

}  // namespace ads
