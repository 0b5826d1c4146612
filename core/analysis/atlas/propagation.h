#pragma once

#include "core/analysis/atlas/landmark_set.h"
#include "core/analysis/atlas/shape_collection.h"

namespace ads {

// One landmark on one specimen.
struct PlacedLandmark {
  enum class Origin { carried, given, corrected };
  Point place = {NAN, NAN};  // In the image's pixels; NaN where it cannot be placed.
  double confidence = 0;     // From 0 to 1, and 1 where a person placed it.
  Origin origin = Origin::carried;

  bool missing() const { return std::isnan(place.x); }
  bool doubtful() const { return confidence < 0.5; }
};

struct PropagatedLandmarks {
  std::vector<std::vector<PlacedLandmark>> by_specimen;  // Each has the set's count().
  std::vector<Point> on_mean;                            // In the mean object's pixels.
  QStringList warnings;
};

// Propagates the set's examples through the template to every specimen, refines each point where it
// lands, and applies the corrections. Only an example outside the collection needs the engine.
// Throws Cancelled, or an Error if no example can be aligned, or if the points of half of them do
// not suit their objects.
PropagatedLandmarks propagate_landmarks(const Runner& runner, const ShapeCollection& collection,
                                        const LandmarkSet& set);

}  // namespace ads
