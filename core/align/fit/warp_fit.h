#pragma once

#include <stop_token>

#include "core/align/fit/edge_term.h"
#include "core/align/fit/outline_term.h"
#include "core/geometry/band_system.h"
#include "core/geometry/homography.h"

namespace ads {

// What a warp is fitted to, in the images' own pixels.
struct Cues {
  BySide<Image> images;
  BySide<Mask> objects;             // An empty one has no say in where the warp must hold.
  std::vector<Match> matches = {};  // Their weights sum to 1 at most.
  std::optional<BySide<Silhouette>> silhouettes = {};
  std::optional<Homography> plane = {};  // A source_from_target to start from, beyond the pose.
};

// A number for each term of the energy: its weight, or its weighted cost.
struct EnergyTerms {
  double matches = 0;
  double outlines = 0;
  double edges = 0;
  double bending = 0;
  double area = 0;

  double total() const { return matches + outlines + edges + bending + area; }
};

// Lengths are in the halfway frame.
struct FitOptions {
  EnergyTerms weights = {
      .matches = 1, .outlines = 0.04, .edges = 0.03, .bending = 1.2e-3, .area = 3e-6};
  // Matches place a part to a few units, and edges that agree to a fraction of one.
  // So the matches count by the edges' disagreement, to this power.
  double handover = 3;
  double outline_handover = 0.1;  // Below this disagreement, outlines fade in proportion.
  double match_reach = 40;        // The error of a good match,
  double outline_reach = 6;       // and of a good point of an outline.
  double spacing = 12;            // Of the lattice, or more for an object with a large box.
  // The first level has both reaches this many times as large, which keeps it out
  // of local minima.
  double widening = 3;
  double finest = 1.8;      // The most pixels for each unit at which edges are compared.
  double tolerance = 1e-4;  // A level has converged once a step lowers the energy by less.

  // What is left of the outlines' weight, at this agreement of the edges.
  double share_left_by(double agreement) const {
    return std::clamp((1 - agreement) / outline_handover, 0.0, 1.0);
  }
};

// The warp between two images that has the least energy, found by Gauss-Newton from coarse to fine.
// It makes no fold, and treats both images alike.
class WarpFit {
 public:
  // Fits the coarse levels, which are enough to choose among poses. Where no part of an object
  // lands in the other image, the pose stays as it is.
  WarpFit(const Affine& source_from_target, Cues cues, const FitOptions& options,
          std::stop_token stop = {});
  void fit_fine_levels();

  const EnergyTerms& energy() const { return energy_; }
  double edge_agreement() const { return agreement_; }  // See EdgeTerm.

  Point in_source(Point in_target) const;
  Warp warp() const;

 private:
  struct Level {
    const EdgeTerm& edges;
    double widening;
    EnergyTerms weights;
  };
  struct Trial;

  EnergyTerms weights_now() const;  // After the handover.
  void minimise(const EdgeTerm& edges, double widening);
  Trial trial_of(LatticeField field, const Level& level) const;
  void add_priors(Trial& trial, BandSystem* system) const;

  Affine pose_;
  Cues cues_;
  FitOptions options_;
  std::stop_token stop_;
  std::optional<HalfwayFrame> frame_;
  std::optional<OutlineTerm> outlines_;
  LatticeField field_;
  EnergyTerms energy_;
  double agreement_ = 0;
};

// How well the objects' edges agree under a pose alone, or under a plane near it; see EdgeTerm.
double edge_agreement(const Affine& source_from_target, const BySide<Image>& images,
                      const BySide<Mask>& objects, const std::optional<Homography>& plane = {});

}  // namespace ads
