#pragma once

#include <optional>
#include <vector>

#include <QStringList>

#include "core/segment/prompt.h"

namespace ads {

// Points are in the upright image's pixels, and a missing one is NaN. Images are named by their
// path from the collection's folder.

// An image on which a person has placed the landmarks.
struct LandmarkExample {
  QString image;
  std::vector<Point> points;  // The landmarks, and then each curve's points.
  QString sha256 = {};        // Of the image then; empty where that is not known.
  bool imported = false;      // From another program's file, so nobody has seen its points here.
};

// One landmark that a person has moved, confirmed or marked as missing.
struct LandmarkCorrection {
  QString image;
  QString sha256;
  size_t index = 0;
  size_t count = 0;  // Of the points in an example then. It holds only for as many.
  Point place = {};
};

// What a TPS file says of an image besides its points.
struct ImageLabel {
  QString image;
  QString sha256 = {};
  std::optional<double> scale = {};  // Units per pixel.
  QString id = {};
};

// Corrections that were made before the examples were replaced. One of those examples shows which
// landmark each number then stood for.
struct EarlierScheme {
  LandmarkExample example;
  std::vector<LandmarkCorrection> corrections;
};

// The object that a person has pointed at in one image, for all.
struct PointedObject {
  QString image;
  QString sha256;
  Prompt prompt;

  bool operator==(const PointedObject&) const = default;
};

// All that a person has said about a collection's landmarks and its object.
struct LandmarkSet {
  std::vector<LandmarkExample> examples = {};  // Each has count() points.
  std::vector<size_t> curves = {};             // The number of points on each.
  std::vector<ImageLabel> labels = {};
  std::vector<LandmarkCorrection> corrections = {};
  std::vector<EarlierScheme> earlier = {};  // The oldest first.
  QStringList warnings = {};                // On what a TPS file left open. They are not saved.
  std::optional<PointedObject> object = {};

  size_t count() const { return examples.empty() ? 0 : examples.front().points.size(); }
  // In place of any earlier one of that landmark.
  void correct(const LandmarkCorrection& correction);
  // That of its own record.
  std::optional<double> scale_of(const LandmarkExample& example) const;
  // Makes way for other examples and labels. The corrections become an earlier scheme's.
  void retire_examples();
};

// Where a collection's set is kept: a file in its folder, so that it moves with the images.
QString landmark_set_path(const QString& folder);
// Empty where there is no file. Throws an Error for one that is damaged or of a later release.
LandmarkSet read_landmark_set(const QString& folder);
// Atomic. Throws an Error.
void write_landmark_set(const QString& folder, const LandmarkSet& set);

}  // namespace ads
