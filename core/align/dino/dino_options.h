#pragma once

#include "core/align/engine.h"
#include "core/align/pose_search.h"
#include "core/align/refine/part_fit.h"
#include "core/match/sift_match.h"
#include "core/match/token_match.h"

namespace ads {

// The thresholds and weights of the dino engine. Each stage's own are described with that stage.
struct DinoOptions {
  FinderOptions finder = {};
  TokenMatchOptions tokens = {};
  PoseOptions pose = {};
  RefinementOptions refinement = {};
  std::optional<PartFitOptions> parts = {};

  SiftOptions sift = {};
  SiftMatchOptions sift_match = {};
  // SIFT's pose is tried if the object's edges agree this well under it. Its matches may else be
  // those of a background in which the object has moved.
  double same_surface = 0.6;
  // The tokens' poses are tried too, unless the edges agree this well once it is refined. Between
  // two like specimens SIFT's is often the worse start, so it needs more merit to win.
  double beyond_contest = 0.94;
  double sift_cost = 0.05;

  // A close-up is taken again, in the pose, where that is mirrored or less upright than this
  // cosine,
  double least_uprightness = 0.75;
  // or where it has less IoU than this with the part of the objects that both images show.
  double least_shared_framing = 0.45;
  // More is asked of an image whose object is only what the other's mask covers.
  double least_following_framing = 0.8;
  // Objects whose boxes have less IoU than this under the pose are not the same, and the source
  // leads.
  double least_shared_object = 0.15;

  // A mirrored pose is tried if it has this share of the plain one's support, and the plain one
  // unless it has less than `plain_share` of the mirrored one's.
  double mirrored_share = 1.25;
  double plain_share = 0.4;

  // Quarter turns are looked at if the tokens give a pose with less support than this,
  double least_support = 0.15;
  // if the warp joins parts of less likeness than this, as on a bottle that stands on its head,
  double least_like_parts = 0.55;
  // or if the silhouettes have less IoU than this and would gain that much by turning.
  double convincing_overlap = 0.89;
  double notable_gain = 0.06;
  int turned_patches = 130;  // Enough to tell which way is up.

  static DinoOptions of(Quality quality);
};

}  // namespace ads
