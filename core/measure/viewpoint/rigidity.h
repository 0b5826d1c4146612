#pragma once

#include "core/geometry/affine_fit.h"

// Whether matches suit an object that has not moved in depth, or a rigid one that has. There must
// be four at least.
namespace ads {

// The similarity that puts most matches within `tolerance`, on the source's side.
std::optional<RobustAffine> commonest_similarity(const std::vector<Match>& matches,
                                                 double tolerance);

// How far each lies from the homography that suits most, as of a flat thing. Empty for none.
std::vector<double> errors_from_a_plane(const std::vector<Match>& matches, double tolerance);

// Two distant cameras see a rigid thing so that matches depart from an affine in one direction
// only, each by its depth: the affine epipolar constraint (Shapiro, Zisserman and Brady, 1995).
struct EpipolarFit {
  Point along;                   // That direction, of unit length.
  std::vector<double> parallax;  // How far each match lies that way from the source to the target.
  std::vector<double> errors;    // And how far across, which no change of viewpoint explains.
};

// Robust to matches that miss by more than `tolerance`.
EpipolarFit fit_epipolar(const std::vector<Match>& matches, double tolerance);

}  // namespace ads
