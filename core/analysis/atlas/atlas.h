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
  double size() const { return procrustes_->size(points()); }
  // Of all that a fit to it depends on.
  QString checksum() const;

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

// Likewise, from the basis's knots.
Warp warp_on_basis(const SplineBasis& basis, Configuration places);

// The points of a warp's target that sample these of its source.
Configuration points_in_target(const Warp& source_from_target, Configuration points);

}  // namespace ads
