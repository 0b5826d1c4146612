#pragma once

#include "core/analysis/atlas/landmark_shapes.h"
#include "core/base/file_writer.h"

namespace ads {

// A collection's tables; docs/collections.md describes them.

// Each specimen's units per pixel: `given`, or its own, or else the one that all images of its size
// agree on. Where only some have one, the others have no size that compares with theirs.
using Scales = std::vector<std::optional<double>>;
Scales scales_of(const ShapeCollection& collection, const LandmarkSet& set,
                 std::optional<double> given = {});
// Says which scales of the set are borrowed, and what follows from any that are missing.
QStringList scale_warnings(const ShapeCollection& collection, const LandmarkSet& set);

// Where no specimen has a scale, sizes are in pixels.
bool sizes_are_pixels(const Scales& scales);
// Each specimen's, in the scales' units. It is NaN for one that lacks the scale that others have.
std::vector<double> scaled_sizes(const ShapeCollection& collection, const Scales& scales);

QByteArray specimens_csv(const ShapeCollection& collection, const Scales& scales);
QByteArray landmarks_csv(const ShapeCollection& collection, const PropagatedLandmarks& landmarks);
QByteArray procrustes_csv(const ShapeCollection& collection, const LandmarkShapes& shapes,
                          const Scales& scales);
QByteArray validation_csv(const PropagatedLandmarks& landmarks);
// It has a scale in every record that has a point, or in none.
QByteArray landmarks_tps(const ShapeCollection& collection, const PropagatedLandmarks& landmarks,
                         const LandmarkSet& set, const Scales& scales);

// Row by row, since it grows with the square of the collection. Throws an Error.
void write_distances(FileWriter& file, const ShapeCollection& collection,
                     const Progress& progress = {});

// Such as "20 specimens in 2 groups; 1 set aside."
QString collection_tally(const ShapeCollection& collection);
QString landmark_tally(const PropagatedLandmarks& landmarks, const ShapeCollection& collection);
// Each of these is one or two sentences, or empty where there is nothing to say.
QString outlier_tally(const ShapeCollection& collection);
QString validation_tally(const PropagatedLandmarks& landmarks);
QString next_examples_text(const ShapeCollection& collection, const PropagatedLandmarks& landmarks);

}  // namespace ads
