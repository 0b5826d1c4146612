#pragma once

#include <QByteArray>
#include <QStringList>

#include "core/analysis/atlas/procrustes.h"
#include "core/run/runner.h"

namespace ads {

// The template: the picture that every specimen is aligned to, with a lattice of points over its
// object.
class Atlas {
 public:
  // The mask is not empty. Without a lattice, one is laid out.
  Atlas(const cv::Mat3b& picture, const cv::Mat1b& mask, Configuration lattice = {},
        std::vector<double> weights = {});

  const LoadedImage& source() const { return source_; }
  const Image& image() const { return source_.image; }
  const Mask& mask() const { return *source_.mask; }
  const Configuration& points() const { return basis_->knots(); }
  // Each point weighs by the object in its cell. Those that ring the object only hold the warp.
  const Procrustes& procrustes() const { return *procrustes_; }

  // The places_from_template that takes the lattice to `places`.
  Warp warp_to(const Configuration& places) const;
  // An image in which the lattice lies at `places`, in the template's frame and shape.
  cv::Mat3b normalised(const Image& image, const Configuration& places) const;

 private:
  LoadedImage source_;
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

  bool reliable() const { return !places.empty(); }
  auto fields() { return std::tie(image, places, mirrored, confidence, message); }
};

// A file that cannot be read is set aside too.
SpecimenFit fit_specimen(const Runner& runner, const Atlas& to, const QString& path,
                         const Method& method);

// The part of the objects that is meant, shown on one image: the hull of some points.
struct ShownRegion {
  QString path;
  std::vector<Point> points;  // NaN is passed over.
};

// The mean shape and appearance of a few of `paths`, evenly spaced. They are first aligned to the
// region's image, or else to the most typical, and any that do not fit it are left out.
Atlas build_atlas(const Runner& runner, const QStringList& paths,
                  const std::optional<ShownRegion>& region, const Method& method);

}  // namespace ads
