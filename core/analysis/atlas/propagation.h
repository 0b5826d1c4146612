#pragma once

#include "core/analysis/atlas/landmark_model.h"
#include "core/analysis/atlas/landmark_set.h"

namespace ads {

// An example's landmarks, as they are placed when nothing is known of its own.
struct LeftOutExample {
  QString image;
  std::vector<Point> given;
  std::vector<PlacedLandmark> placed;

  // In pixels; NaN where either point is missing.
  double error(size_t landmark) const { return cv::norm(placed[landmark].place - given[landmark]); }
};

struct PropagatedLandmarks {
  std::vector<std::vector<PlacedLandmark>> by_specimen;  // Each has the set's count().
  std::vector<Point> on_mean;                            // In the mean object's pixels.
  QStringList warnings;
  // Of three examples or more. A specimen on which every point has been corrected or confirmed is
  // one too.
  std::vector<LeftOutExample> validation = {};
  std::shared_ptr<const NeighbourLinks> links = {};
};

// Propagates the set's examples and corrections to every specimen. With the `links` of an earlier
// call on this collection, only an example outside it needs the engine. Throws Cancelled, or an
// Error if no example can be aligned, or if the points of half of them do not suit their objects.
PropagatedLandmarks propagate_landmarks(const Runner& runner, const ShapeCollection& collection,
                                        const LandmarkSet& set,
                                        std::shared_ptr<const NeighbourLinks> links = {});

}  // namespace ads
