#pragma once

#include <functional>
#include <vector>

#include "core/base/side.h"
#include "core/geometry/affine_fit.h"

namespace ads {

// Places in two images, and which might be whose partner. Nothing is decided yet, so that a fit can
// weigh the candidates against the warp as it improves.
struct MatchCandidates {
  struct Place {
    Point at;
    float share = 1;  // How much of it is object.
  };
  struct Pairing {
    BySide<int> places;
    float odds = 1;  // Those of one place sum to 1 at most.
  };

  BySide<std::vector<Place>> places;
  std::vector<Pairing> pairings;

  static MatchCandidates of(const std::vector<Match>& matches);

  // Adds those of another look at the same two images.
  void add(const MatchCandidates& more);
  // The same, with each side's places moved by its transform.
  MatchCandidates transformed(const BySide<Affine>& new_from_old) const;
  // The sum of both sides' shares.
  double total_share() const;
  // Each place with its likeliest partner: nearest neighbours, in both directions.
  std::vector<Match> nearest() const;

  // How far a pair of places is from agreeing with a warp, in units of the expected error.
  using Miss = std::function<double(Point in_source, Point in_target)>;
  // The expectation step of EM: each place with the mean of its partners, weighted by their odds
  // and by how well they agree with the warp. A match weighs its share times that sum to the given
  // `power`, and all weigh 1 at most. The result is smooth in every input, so nothing tips.
  std::vector<Match> expected(const Miss& miss, double power) const;
};

}  // namespace ads
