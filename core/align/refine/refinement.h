#pragma once

#include <stop_token>

#include "core/align/refine/balance.h"
#include "core/align/refine/edge_cue.h"
#include "core/align/refine/outline_cue.h"
#include "core/geometry/homography.h"
#include "core/match/candidates.h"

namespace ads {

// What a warp is fitted to, in the images' own pixels.
struct Cues {
  BySide<Image> images;
  BySide<Mask> objects;  // An empty one has no say in where the warp must hold.
  MatchCandidates matches;
  std::optional<BySide<Silhouette>> silhouettes = {};
  std::optional<Homography> plane = {};  // A source_from_target to start from, beyond the pose.
};

struct CueWeights {
  double matches = 1;
  double outlines = 1;
  double edges = 1;
  double stretching = 1e-3;  // See Stiffness.
};

// Lengths are in the halfway frame.
struct RefinementOptions {
  double spacing = 13;  // Of the lattice; wider if it would have more than `most_nodes`.
  double most_nodes = 500;
  // The error of a good match, and how far an outline looks for its partner. Each narrows from its
  // first value to its last over the coarse rounds.
  double first_match_reach = 60;
  double match_reach = 22;
  double first_outline_reach = 26;
  double outline_reach = 6;
  double outline_resolution = 1;  // See OutlineCue.
  // Like objects are best joined by their edges and outlines, and unlike ones by their matches.
  // The weights blend from the one set to the other as the edges' agreement, which grows as the
  // fit improves, passes `like_agreement`; the more abruptly the higher `like_power` is.
  CueWeights like = {.matches = 0.005, .outlines = 300, .edges = 250};
  CueWeights unlike = {.matches = 7, .outlines = 4, .edges = 60, .stretching = 1e-4};
  double like_agreement = 0.53;
  double like_power = 6;
  // Like objects have like silhouettes. Below this IoU under the pose one of them is wrong, and
  // they take over from the matches no more than those of unlike objects do.
  double like_overlap = 0.7;
  double like_overlap_width = 0.04;
  // Where the edges agree this well under the pose alone, both images show one surface. The other
  // cues could only add their errors, and fade out over about `same_surface_width` on either side.
  double same_surface = 0.72;
  double same_surface_width = 0.025;
  // A rough pose can hide that. From the first agreement on, the affine that suits the edges best
  // is tried too. Like specimens agree well under it, so it must reach the second.
  double worth_polishing = 0.35;
  double same_surface_polished = 0.9;
  // A given mask may be of something else than the silhouette that the network sees. The outlines'
  // weight falls with their IoU, to this power.
  double silhouette_power = 6;
  // Where no edges agree, a large strain rests on the matches alone. It would move `d` by where the
  // masks end. So the warp is then this much firmer, and half as much where they agree by
  // `firm_agreement`.
  double firm_stretching = 0.01;
  double firm_agreement = 0.13;
  double firm_power = 4;
  BalanceWeights balance = {};

  Stiffness stiffness = {};     // Its stretching comes from the above.
  double first_stiffening = 4;  // The plate starts this much stiffer, which avoids local minima.
  // Edges are compared at `coarse_resolution` pixels for each unit, then at one, and then at the
  // images' own resolution up to `finest`.
  double coarse_resolution = 0.5;
  int coarse_rounds = 6;
  int middle_rounds = 3;
  int fine_rounds = 3;
  double finest = 1.8;
  EdgeOptions edges = {};
};

struct Refined {
  Warp source_from_target;
  double edge_agreement = 0;  // See EdgeCue.
};

// The fourth stage: one regularised fit to the matches, the silhouettes and the edges together,
// from coarse to fine. Each place weighs by how well it agrees, so the warp is as supple as its
// evidence allows. It makes no fold, and treats both images alike.
Refined refine_warp(const Affine& source_from_target, const Cues& cues,
                    const RefinementOptions& options, const std::stop_token& stop);

// How well the objects' edges agree under a pose alone, or under a plane near it; see EdgeCue.
double edge_agreement(const Affine& source_from_target, const BySide<Image>& images,
                      const BySide<Mask>& objects, const RefinementOptions& options,
                      const std::optional<Homography>& plane = {});

}  // namespace ads
