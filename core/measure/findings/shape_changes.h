#pragma once

#include "core/geometry/affine_fit.h"
#include "core/measure/findings/places.h"

namespace ads {

// What a change of one part must reach to be worth saying.
struct ShapeOptions {
  double least_factor = 1.2;
  double most_factor = 1.8;  // Beyond it, unlike parts have been joined.
  double least_degrees = 14;
  double least_move = 0.035;  // Its root mean square, as a share of the object's size.
  // How many times the rest's own error that must be, and the share of it that the words explain.
  double least_contrast = 3;
  double least_explained = 0.75;
  // The change must bring the silhouettes to this overlap, and near the part leave at most this
  // much of what an affine of the whole leaves apart.
  double least_overlap = 0.87;
  double most_left_apart = 0.8;
  // A clear bend shows even where other limbs lie apart.
  double least_overlap_for_bend = 0.6;
  double most_left_by_bend = 0.7;
  // Of a surface's own matches that is not asked. But a label can slide while the shape stays, so a
  // change along one line must not part the silhouettes.
  bool exact_matches = false;
  int step = 5;  // Percentages and degrees are said in multiples of this.
};

// The parts that have another size, angle or place against the rest of the object. `matches` are
// between the view's target picture and the source as the pair's similarity lays it there.
std::vector<Finding> part_changes(const JoinedPair& pair, const JoinedView& view,
                                  std::vector<Match> matches, const ShapeOptions& options);

}  // namespace ads
