#pragma once

#include "core/analysis/atlas/propagation.h"

namespace ads {

// Generalised Procrustes analysis of the landmarks as they stand, with their corrections. Points of
// curves do not slide.
struct LandmarkShapes {
  struct Member {
    size_t specimen = 0;
    double centroid_size = 0;  // In the image's pixels.
    Configuration shape = {};  // Superimposed on the mean, and mirrored back if its image is.
    std::vector<double> scores = {};
  };
  std::vector<size_t> landmarks = {};  // Those that half of the reliable specimens have.
  std::vector<Member> members = {};    // The reliable specimens that have all of those.
  Configuration mean = {};             // In the mean object's pixels.
  std::vector<ShapeComponent> components = {};
};

// It has no members with fewer than three landmarks.
LandmarkShapes landmark_shapes(const ShapeCollection& collection,
                               const PropagatedLandmarks& landmarks);

// The collection with the landmarks' components and scores in place of its own, for plots and for
// bending its mean. A specimen that lacks a landmark has no scores.
ShapeCollection in_landmark_space(ShapeCollection collection, const LandmarkShapes& shapes);

}  // namespace ads
