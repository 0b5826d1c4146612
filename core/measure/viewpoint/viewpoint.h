#pragma once

#include "core/measure/viewpoint/seen_from.h"
#include "core/measure/viewpoint/surface_matches.h"

namespace ads {

// Lengths are shares of the object's size.
struct ViewpointOptions {
  double tolerance = 0.006;  // Of a match, and at least `least_tolerance` of the view's pixels.
  double least_tolerance = 0.5;
  int least_matches = 20;     // With fewer, the warp stands in for them.
  double least_proof = 0.95;  // The shares that are matched and rigid, together, that name a side.
  double least_bulge = 0.25;  // The correlation of parallax with depth that tells the side.
};

// How the two pictures' matches lie.
struct Viewpoint {
  // Between the view's target picture and the source as the pair's similarity lays it there.
  std::vector<Match> matches;
  bool from_surface = false;  // Whether they are the surface's own, and not points of the warp.
  Affine commonest = {};      // The similarity that most of them suit.
  // The shares that suit that, one homography, and one rigid thing seen from two places.
  double in_place = 0;
  double on_a_plane = 0;
  double rigid = 0;
  double departure = 0;  // The warp's mean distance from the similarity, as a share of the size.
  double d_rigid = 0;    // As `d`, but of what the rigid thing leaves unexplained.
  SeenFrom side = SeenFrom::elsewhere;  // If it is one, and its surface tells.
};

Viewpoint viewpoint_of(const JoinedPair& pair, const JoinedView& view,
                       const SurfaceMatches& surface, const ViewpointOptions& options = {});

}  // namespace ads
