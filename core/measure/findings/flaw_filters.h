#pragma once

#include "core/measure/findings/difference_map.h"

// Each weakens the places of a difference map that have another cause than a flaw.
namespace ads {

// Lengths are shares of the object's size, and differences are in grey levels.
struct PlainFlawOptions {
  double reach = 0.07;  // How far a detail may lie from where the warp puts it.
  // Highlights and shadows go further, so lighter and darker places are sought within these.
  double lighter_reach = 0.35;
  double darker_reach = 0.07;
  double furthest_move = 0.25;  // A detail that is gone, and another this near, are one that moved.
  double rim = 0.06;            // Near the outline, each view sees what the other cannot.
  double least_tone = 40;
  double least_hue = 28;
  double most_area = 0.03;  // As a share of the object. More is a side that has come into view.
};

// Where the pictures do not lie exactly on each other, or the lamps have moved, most strong places
// are no flaws. This keeps those with a colour that the other picture has nowhere near.
void keep_plain_flaws(const JoinedView& view, const PlainFlawOptions& options,
                      DifferenceMap& differences);

// Highlights that are gone from one place and have come to another nearby.
void clear_moved_highlights(DifferenceMap& differences);

// Whether much of the object is as white as anything on it, so that white is a paint and no glare.
bool has_white_paint(const DifferenceMap& differences);

// The places that a finding already speaks of, and their surroundings.
void clear_places_of(const std::vector<Finding>& findings, DifferenceMap& differences);

}  // namespace ads
