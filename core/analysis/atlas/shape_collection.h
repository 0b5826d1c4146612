#pragma once

#include <memory>

#include "core/analysis/atlas/atlas.h"
#include "core/pipeline/pair_spec.h"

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

// A folder's images, aligned to one template and measured against their mean. All configurations
// and pictures but a fit's `places` are in the template's pixels.
struct ShapeCollection {
  QString folder;
  Method method;
  EngineInfo engine;
  std::shared_ptr<const Atlas> frame;
  std::vector<Specimen> specimens = {};  // In the order of their paths. At least one is reliable.

  Configuration mean_shape = {};
  cv::Mat3b mean_picture = {};  // In the template's shape, as each fit's picture() is.
  std::vector<ShapeComponent> components = {};

  size_t kept = 0;  // Of the fits, from an earlier run.
  QStringList warnings = {};

  QString path_of(const Specimen& specimen) const;
  // Indices of the reliable specimens: all of them, or one group's.
  std::vector<size_t> members(const std::optional<QString>& group = {}) const;
  QStringList groups() const;  // Those with a reliable specimen, in order.
};

struct CollectionSpec {
  QString folder;
  Method method = {};
  QString cache = KeptWork::cache_folder("collections");
  std::optional<ShownRegion> region = {};  // Without one, whole objects are measured.
};

// Each image's fit is kept as soon as it is made, so a later call aligns only what is new. Throws
// Cancelled, or an Error if the folder has too few or too many images, or none can be aligned.
ShapeCollection make_collection(Engine& engine, const CollectionSpec& spec,
                                const Progress& progress = {});

// An export may lie within the folder, and its picture is no specimen.
bool is_exported_mean(const QString& path);

// The mean of those specimens' pictures.
cv::Mat3b mean_picture_of(const ShapeCollection& collection, const std::vector<size_t>& members,
                          const Progress& progress = {});

}  // namespace ads
