#pragma once

#include "core/analysis/atlas/consensus.h"
#include "core/analysis/atlas/landmark_search.h"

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

// A reliable specimen on which a person has placed some of the landmarks, or all.
struct LabelledSpecimen {
  size_t index = 0;  // Beyond the collection's for an image outside it.
  Specimen specimen;
  std::vector<Point> points;  // In its image; NaN for the others.
  bool corrected = false;     // It is no example, so its points are those that went wrong.
  std::optional<EdgePicture> picture = {};  // Without one, only their places count.
};

// `points` of a reliable specimen's image, in the template's frame. NaN stays so.
std::vector<Point> on_template(const Atlas& atlas, const SpecimenFit& fit,
                               std::vector<Point> points);

// What some labelled specimens teach of where the landmarks lie on all.
class LandmarkModel {
 public:
  // There is at least one. The collection must outlive it.
  LandmarkModel(const ShapeCollection& collection, const NeighbourLinks& links,
                const std::vector<const LabelledSpecimen*>& labelled);

  // Those of the specimen with that index, whose search_picture() is given.
  std::vector<PlacedLandmark> place(size_t index, const SpecimenFit& fit,
                                    const EdgePicture& picture) const;
  // Their usual places on a shape of the template's points. NaN for one that nobody has placed.
  std::vector<Point> on(const Configuration& shape) const;

 private:
  struct Learnt {
    size_t number = 0;
    std::vector<Anchor> anchors = {};
    LandmarkPatches patches = {};
    std::vector<Point> expected = {};  // On each specimen, in the template's frame.
    Point usual = {};                  // The mean of those.
    Point posed = {};  // The anchors' mean, where a similarity alone has aligned their images.
  };

  const Atlas& atlas_;
  size_t count_;
  std::vector<Learnt> learnt_;  // Those that have an anchor.
};

}  // namespace ads
