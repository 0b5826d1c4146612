#pragma once

#include <memory>

#include "core/analysis/atlas/atlas.h"
#include "core/formats/image_folder.h"

namespace ads {

// The table of distances grows with the square of this.
constexpr int kMostSpecimens = 10'000;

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
};

// A folder's images, aligned to one template and measured against a mean.
struct ShapeCollection : ShapeModel {
  QString folder;
  Method method;
  std::vector<Specimen> specimens = {};  // In the order of their paths. At least one is reliable.
  cv::Mat1f mean_error = {};             // Of their pictures, at each pixel, as for `a`.
  QStringList warnings = {};

  QString path_of(const Specimen& specimen) const;
  // A reliable specimen in the template's frame and shape. It is read again from its file, so that
  // thousands need no memory. Throws an Error if that has changed.
  cv::Mat3b picture_of(const Specimen& specimen) const;
  // Each specimen as the target, with the template as the source.
  PairList list() const;
  // Indices of the reliable specimens: all of them, or one group's.
  std::vector<size_t> members(const std::optional<QString>& group = {}) const;
  QStringList groups() const;  // Those with a reliable specimen, in order.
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

// A folder's images, less the picture of an export that lies within it.
ImageFolder specimens_in(const QString& folder);

// The mean of those specimens' pictures.
cv::Mat3b mean_picture_of(const ShapeCollection& collection, const std::vector<size_t>& members,
                          const Progress& progress = {});

}  // namespace ads
