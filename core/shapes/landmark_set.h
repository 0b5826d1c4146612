#pragma once

#include <map>
#include <optional>
#include <vector>

#include <QString>

#include "core/geometry/affine.h"

namespace ads {

// Points are in the upright image's pixels, and a missing one is NaN. Images are named by their
// path from the collection's folder.

// An image on which a person has placed the landmarks.
struct LandmarkExample {
  QString image;
  std::vector<Point> points;  // The landmarks, and then each curve's points.
  QString sha256 = {};        // Of the image then; empty where that is not known.
};

// One landmark that a person has moved, confirmed or marked as missing.
struct LandmarkCorrection {
  QString image;
  QString sha256;
  size_t index = 0;
  size_t count = 0;  // Of the points in an example then. It holds only for as many.
  Point place = {};
};

// All that a person has said about a collection's landmarks.
struct LandmarkSet {
  std::vector<LandmarkExample> examples = {};  // Each has count() points.
  std::vector<size_t> curves = {};             // The number of points on each.
  std::map<QString, double> scales = {};       // Units per pixel, by image.
  std::vector<LandmarkCorrection> corrections = {};

  size_t count() const { return examples.empty() ? 0 : examples.front().points.size(); }
  // In place of any earlier one of that landmark.
  void correct(const LandmarkCorrection& correction);
  // The image's own, or else the one that all others agree on.
  std::optional<double> scale_of(const QString& image) const;
};

// Where a collection's set is kept: a file in its folder, so that it moves with the images.
QString landmark_set_path(const QString& folder);
// Empty where there is no file. Throws an Error for one that is damaged or of a later release.
LandmarkSet read_landmark_set(const QString& folder);
// Atomic. Throws an Error.
void write_landmark_set(const QString& folder, const LandmarkSet& set);

// `set`, with the examples, curves and scales of a TPS file in place of its own. The images are
// sought in `folder`, and then beside the file. Throws an Error that names the line and the cause.
LandmarkSet with_tps_examples(LandmarkSet set, const QString& tps_file, const QString& folder);

}  // namespace ads
