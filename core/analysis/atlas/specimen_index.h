#pragma once

#include <map>

#include "core/analysis/atlas/landmark_set.h"
#include "core/analysis/atlas/shape_collection.h"

namespace ads {

// Finds what a person has said of an image, also after that image has been renamed.
class SpecimenIndex {
 public:
  explicit SpecimenIndex(const ShapeCollection& collection);

  // None for an image that is gone or has changed. An empty `hash` goes by the name alone.
  std::optional<size_t> find(const QString& image, const QString& hash) const;
  // Where that image is now, in the collection or outside it; empty if it is gone or has changed.
  QString path_of(const QString& image, const QString& hash) const;

  // Gives all that goes by a name alone the checksum of the image that has the name now.
  void tie_to_content(LandmarkSet& set) const;

 private:
  const ShapeCollection& collection_;
  std::map<QString, size_t> by_name_;
  std::map<QString, size_t> by_content_;
};

// Where an image of a landmark set is now, before there is a collection. Throws an Error if it is
// gone.
QString path_now(const QString& folder, const QString& image, const QString& hash);

}  // namespace ads
