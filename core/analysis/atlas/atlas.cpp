#include "core/analysis/atlas/atlas.h"

#include <QImage>

#include <opencv2/imgproc.hpp>

#include "core/geometry/affine_fit.h"
#include "core/image/resample.h"

namespace ads {
namespace {

// Cells over the object and a ring around it, each with the share of object in it.
std::pair<Configuration, std::vector<double>> lattice_over(const Mask& mask) {
  constexpr int kMostPoints = 600;
  constexpr double kCoarsening = 1.05;
  const double area = std::max(1, cv::countNonZero(mask.at_image_size()));
  for (double spacing = std::sqrt(area / kMostPoints);; spacing *= kCoarsening) {
    const cv::Rect2d& box = mask.box();
    const cv::Size cells(cvCeil(box.width / spacing) + 2, cvCeil(box.height / spacing) + 2);
    const Affine image_from_cells = translation((box.tl() + box.br()) / 2) *
                                    scaling(spacing, spacing) * translation(-centre_of(cells));
    const cv::Mat1b shares = mask.sample(image_from_cells, cells);
    cv::Mat1b ringed;
    cv::dilate(shares > cv::norm(shares, cv::NORM_INF) / 4, ringed,
               cv::getStructuringElement(cv::MORPH_CROSS, {3, 3}));
    std::vector<cv::Point> taken;
    cv::findNonZero(ringed, taken);
    if (taken.size() > kMostPoints) continue;
    Configuration points;
    std::vector<double> weights;
    for (const cv::Point& cell : taken) {
      points.push_back(image_from_cells(cell));
      weights.push_back(shares(cell));
    }
    return {points, weights};
  }
}

}  // namespace

Atlas::Atlas(const cv::Mat3b& picture, const cv::Mat1b& mask, Configuration lattice,
             std::vector<double> weights) {
  const Mask object(mask, picture.size());
  const ImageSpec spec{.path = "Mean",
                       .picture = to_qimage(picture).copy(),
                       .mask = {.saved = object, .automatic = true}};
  source_ = {spec, {picture}, object, sha256_of(spec), sha256_of(object)};
  if (lattice.empty()) std::tie(lattice, weights) = lattice_over(object);
  basis_.emplace(std::move(lattice));
  procrustes_.emplace(std::move(weights));
}

Warp Atlas::warp_to(const Configuration& places) const {
  return warp_on_basis(*basis_, places);
}

Warp warp_between(const Configuration& to, const Configuration& from) {
  return warp_on_basis(SplineBasis(from), to);
}

cv::Mat3b Atlas::normalised(const Image& image, const Configuration& places) const {
  const Warp warp = warp_to(places);
  return resample(image.rgb, source_points(warp, {}, source_.image.size()), warp.affine.linear);
}

QString Atlas::checksum() const {
  return source_.sha256 + source_.mask_sha256 + sha256(Packing::bytes_of(points()));
}

Warp warp_on_basis(const SplineBasis& basis, Configuration places) {
  std::vector<Match> matches(places.size());
  for (size_t k = 0; k < places.size(); ++k) matches[k] = {basis.knots()[k], places[k]};
  const Affine pose = fit_affine(matches).value_or(Affine());
  std::ranges::transform(places, places.begin(), pose.inverse());
  return {pose, Spline(basis, std::move(places))};
}

Configuration points_in_target(const Warp& source_from_target, Configuration points) {
  const Warp roughly_back = source_from_target.inverse();
  for (Point& p : points) {
    const Point guess = roughly_back(p);
    p = source_from_target.point_in_target(p, guess).value_or(guess);
  }
  return points;
}

}  // namespace ads
