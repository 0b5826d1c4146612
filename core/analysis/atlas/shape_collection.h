#pragma once

#include <memory>

#include "core/analysis/atlas/atlas_building.h"
#include "core/analysis/atlas/specimen_fit.h"
#include "core/formats/image_folder.h"

namespace ads {

// The table of distances grows with the square of this.
constexpr int kMostSpecimens = 10'000;
// Within an export.
constexpr auto kAlignedFolder = "aligned";

struct Specimen {
  QString image;        // Relative to the collection's folder.
  QString group = {};   // Its subfolder; empty at the top.
  QString sha256 = {};  // Empty for a file that cannot be read.
  SpecimenFit fit = {};

  // The rest are only for a reliable one.
  Configuration shape = {};  // Superimposed on the mean.
  double size = 0;           // In the image's pixels; see Procrustes::size().
  double shape_distance = 0;
  double appearance_distance = 0;
  std::vector<double> scores = {};  // On each component.

  bool reliable() const { return fit.reliable(); }
};

// How far two reliable specimens lie apart on the components.
double score_distance(const Specimen& a, const Specimen& b);

// What specimens are measured against. All configurations and pictures are in the template's
// pixels.
struct ShapeModel {
  std::shared_ptr<const Atlas> atlas = {};
  Configuration mean_shape = {};
  cv::Mat3b mean_picture = {};  // In the template's shape, as each specimen's picture_of() is.
  std::vector<ShapeComponent> components = {};
  White white = {};
  bool of_region = false;  // Only a part of each object is measured.
  QString made_by = {};    // A checksum of the program, the models and how they aligned.
  Norms norms = {};
};

// A folder's images, aligned to one template and measured against a mean.
struct ShapeCollection : ShapeModel {
  QString folder;
  Method method;
  std::vector<Specimen> specimens = {};  // In the order of their paths. At least one is reliable.
  cv::Mat1f mean_error = {};             // Of their pictures, at each pixel, as for `a`.
  QStringList warnings = {};
  bool of_landmarks = false;  // The components are theirs; see in_landmark_space().

  QString path_of(const Specimen& specimen) const;
  // What `use` makes of a specimen's image. That is read again from its file, so that thousands
  // need no memory. Throws an Error if it has changed.
  cv::Mat3b with_image(const Specimen& specimen,
                       const std::function<cv::Mat3b(const Image&)>& use) const;
  // A reliable specimen in the template's frame and shape.
  cv::Mat3b picture_of(const Specimen& specimen) const;
  // Each specimen as the target, with the template as the source.
  PairList list() const;
  // Indices of the reliable specimens: all of them, or one group's.
  std::vector<size_t> members(const std::optional<QString>& group = {}) const;
  QStringList groups() const;  // Those with a reliable specimen, in order.

  // The greatest of a reliable specimen's robust z-scores: for its shape, for its appearance, and
  // for how its edges fit the template's.
  double outlier_score(const Specimen& specimen) const;
  bool is_outlier(const Specimen& specimen) const;
  // Indices of all: those that are set aside, and then by that score.
  std::vector<size_t> least_usual_first() const;
};

struct CollectionSpec {
  QString folder;
  Method method = {};
  std::optional<ShownRegion> region = {};  // Without one, whole objects are measured.
  std::optional<ShapeModel> model = {};    // An earlier run's. Without one, the folder gives it.
};

// Throws Cancelled, or an Error if the folder has too few or too many images, or none can be
// aligned.
ShapeCollection make_collection(const Runner& runner, const CollectionSpec& spec);

// A folder's images, less the pictures of an export that lies within it.
ImageFolder specimens_in(const QString& folder);
// Likewise. Throws an Error if they are too few or too many.
ImageFolder specimens_of(const CollectionSpec& spec);

// Without what has no bearing on an alignment, so that the store finds it again.
Method aligning_method(const Method& method);

// The mean of those specimens' pictures.
cv::Mat3b mean_picture_of(const ShapeCollection& collection, const std::vector<size_t>& members,
                          const Progress& progress = {});

}  // namespace ads
