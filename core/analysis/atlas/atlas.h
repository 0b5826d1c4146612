#pragma once

#include <QByteArray>
#include <QStringList>

#include "core/analysis/atlas/procrustes.h"
#include "core/base/progress.h"
#include "core/pipeline/pair_spec.h"
#include "core/store/kept_work.h"

namespace ads {

// The picture that every specimen is aligned to, with a lattice of points over its object.
class Atlas {
 public:
  // The mask is not empty.
  Atlas(Image image, Mask mask);

  const Image& image() const { return image_; }
  const Mask& mask() const { return mask_; }
  const Configuration& points() const { return basis_->knots(); }
  // Each point weighs by the object in its cell. Those that ring the object only hold the warp.
  const Procrustes& procrustes() const { return *procrustes_; }

  // The places_from_template that takes the lattice to `places`.
  Warp warp_to(const Configuration& places) const;

 private:
  Image image_;
  Mask mask_;
  std::optional<SplineBasis> basis_;
  std::optional<Procrustes> procrustes_;
};

// The to_from_from that takes one configuration to another, with its pose in the affine.
Warp warp_between(const Configuration& to, const Configuration& from);

// One image, aligned to the template.
struct SpecimenFit {
  cv::Size image = {};
  Configuration places = {};  // Of the template's points, in the image. Empty if it is set aside.
  bool mirrored = false;
  double confidence = 0;
  QString message = {};  // Why it is set aside, or else any warnings.
  QByteArray jpeg = {};  // Of picture(), so that thousands fit in memory.

  bool reliable() const { return !places.empty(); }
  // The specimen in the template's frame and shape. It must be reliable.
  cv::Mat3b picture() const;
  auto fields() { return std::tie(image, places, mirrored, confidence, message, jpeg); }
};

// Throws Cancelled, or an Error if the file cannot be read.
SpecimenFit fit_specimen(Engine& engine, const Atlas& to, const QString& path, const Method& method,
                         const std::stop_token& stop);

// The part of the objects that is meant, shown on one image: the hull of some points.
struct ShownRegion {
  QString path;
  std::vector<Point> points;  // NaN is passed over.
};

struct FoundedTemplate {
  cv::Mat3b picture;
  cv::Mat1b mask;
  QStringList founders;  // The SHA-256 of each image that is in it.
  auto fields() { return std::tie(picture, mask, founders); }
};

// The mean shape and appearance of a few of `paths`, evenly spaced. They are first aligned to the
// region's image, or else to the most typical, and any that do not fit it have no say.
FoundedTemplate found_template(Engine& engine, const QStringList& paths,
                               const std::optional<ShownRegion>& region, const Method& method,
                               const Progress& progress);

}  // namespace ads
