#include "core/analysis/atlas/atlas.h"

#include <QImage>

#include <opencv2/imgproc.hpp>

#include "core/analysis/exemplar.h"
#include "core/base/sampling.h"
#include "core/geometry/affine_fit.h"
#include "core/image/hull.h"
#include "core/image/resample.h"

namespace ads {
namespace {

Warp warp_on_basis(const SplineBasis& basis, Configuration places) {
  std::vector<Match> matches(places.size());
  for (size_t k = 0; k < places.size(); ++k) matches[k] = {basis.knots()[k], places[k]};
  const Affine pose = fit_affine(matches).value_or(Affine());
  std::ranges::transform(places, places.begin(), pose.inverse());
  return {pose, Spline(basis, std::move(places))};
}

// The object with a margin. It is small enough that its like can be kept for every specimen, and
// large enough that a small first specimen does not blur the others.
Atlas template_around(const Image& image, const Mask& object) {
  constexpr double kLeastSide = 320;
  constexpr double kMostSide = 704;
  constexpr double kMargin = 0.14;
  const double margin = kMargin * std::sqrt(object.box().area());
  const cv::Rect2d box =
      (object.box() + cv::Size2d(2 * margin, 2 * margin) - Point(margin, margin)) &
      bounds_of(image.size());
  const double longer = std::max(box.width, box.height);
  const double scale = std::clamp(longer, kLeastSide, kMostSide) / longer;
  const cv::Size size(cvCeil(scale * box.width), cvCeil(scale * box.height));
  const Affine image_from_template = box_from_pixels(box, size);
  return {resample(image.rgb, image_from_template, size), object.sample(image_from_template, size)};
}

LoadedImage exemplar_of(const ShownRegion& region, const White& white) {
  constexpr double kLeastArea = 32 * 32;
  const Image image = read_image(region.path, white);
  const Mask inside = hull_mask(region.points, image.size());
  if (cv::countNonZero(inside.pixels()) < kLeastArea) {
    throw Error("The landmarks enclose too little of “" + region.path +
                "” to measure within them.");
  }
  return {{region.path}, image, inside};
}

QString why_set_aside(const Alignment& alignment, double share_shown) {
  constexpr double kLeastShown = 0.6;
  const auto doubt = std::ranges::find_if(alignment.doubts, undermines);
  if (alignment.doubts.contains(Doubt::blank_image)) return "It is blank, or too small.";
  if (alignment.doubts.contains(Doubt::no_common_object)) {
    return "It does not seem to show the same kind of object as the others.";
  }
  if (doubt != alignment.doubts.end() || alignment.confidence < 0.5) {
    return "It cannot be aligned with the others. It may be of another kind, or seen from another "
           "side.";
  }
  return share_shown < kLeastShown ? "Too much of the object is out of the picture." : "";
}

SpecimenFit fit_from(const Alignment& alignment, const Atlas& to, const LoadedImage& file) {
  constexpr double kAllShown = 0.97;
  const Warp& template_from_image = alignment.source_from_target;
  const Warp roughly_back = template_from_image.inverse();
  Configuration places;
  double shown = 0;
  for (size_t k = 0; k < to.points().size(); ++k) {
    const Point guess = roughly_back(to.points()[k]);
    places.push_back(template_from_image.point_in_target(to.points()[k], guess).value_or(guess));
    if (bounds_of(file.image.size()).contains(places[k])) shown += to.procrustes().weights()[k];
  }
  SpecimenFit fit{.image = file.image.size(),
                  .mirrored = template_from_image.affine.determinant() < 0,
                  .confidence = alignment.confidence,
                  .message = why_set_aside(alignment, shown)};
  if (!fit.message.isEmpty()) return fit;

  QStringList warnings = file.warnings;
  if (shown < kAllShown) warnings << "Some of it is out of the picture, and that part is guessed.";
  fit.message = warnings.join(' ');
  fit.places = places;
  return fit;
}

struct MeanPictures {
  cv::Mat3b picture;
  cv::Mat1b mask;

  auto fields() { return std::tie(picture, mask); }
};

MeanPictures mean_of(const Runner& runner, const QStringList& paths,
                     const std::optional<ShownRegion>& region, const Method& method) {
  constexpr size_t kMostAveraged = 24;
  const LoadedImage exemplar =
      region ? exemplar_of(*region, method.white) : most_typical(runner, paths, method);
  const Atlas seed = template_around(exemplar.image, *exemplar.mask);
  const cv::Size size = seed.image().size();
  QStringList others = evenly_spaced(paths, kMostAveraged);
  others.removeAll(exemplar.spec.path);

  using Member = std::pair<Configuration, MeanPictures>;  // Empty for one that does not fit.
  const auto member = [&](const PairSpec& pair, const LoadedPair& images) -> Member {
    const Alignment alignment = runner.align(pair, images);
    const SpecimenFit fit = fit_from(alignment, seed, images.target);
    if (!fit.reliable()) return {};
    cv::Mat1b mask = seed.mask().pixels();
    if (!region && !alignment.target_mask.empty()) {
      const Warp warp = seed.warp_to(fit.places);
      mask = alignment.target_mask.sample(source_points(warp, {}, size), warp.affine.linear);
    }
    return {seed.procrustes().superimposed(fit.places, seed.points(), fit.mirrored),
            {seed.normalised(images.target.image, fit.places), mask}};
  };
  std::vector<Configuration> shapes{seed.points()};
  cv::Mat3f pictures(seed.image().rgb);
  cv::Mat1f masks(seed.mask().pixels());
  runner.each(
      "Making a template", others.size(),
      [&](size_t i) -> Member {
        const PairSpec pair{.images = {seed.source().spec, {others.at(i)}}, .method = method};
        try {
          return runner.with_images(pair, seed.source(), std::bind_front(member, pair));
        } catch (const Error&) {
          return {};  // Its own row will say why.
        }
      },
      [&](size_t, const Member& one) {
        if (one.first.empty()) return;
        shapes.push_back(one.first);
        cv::accumulate(one.second.picture, pictures);
        cv::accumulate(one.second.mask, masks);
      });

  const auto count = static_cast<double>(shapes.size());
  const Configuration mean = seed.procrustes().mean(shapes, seed.points());
  const cv::Mat2f in_seed = source_points(warp_between(seed.points(), mean), {}, size);
  MeanPictures result;
  pictures.convertTo(result.picture, CV_8U, 1 / count);
  masks.convertTo(result.mask, CV_8U, 1 / count);
  if (Mask(result.mask, size).empty()) result.mask = seed.mask().pixels();
  return {resample(result.picture, in_seed, cv::Matx22d::eye()),
          resample(result.mask, in_seed, cv::Matx22d::eye(), Beyond::zero)};
}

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

SpecimenFit fit_specimen(const Runner& runner, const Atlas& to, const QString& path,
                         const Method& method) {
  const PairSpec pair{.images = {to.source().spec, {path}}, .method = method};
  const Configuration& lattice = to.points();
  const QString what =
      "fit " + to.source().sha256 + to.source().mask_sha256 + sha256(Packing::bytes_of(lattice));
  const auto fit = [&]() -> SpecimenFit {
    try {
      return runner.with_images(pair, to.source(), [&](const LoadedPair& images) {
        return fit_from(runner.align(pair, images), to, images.target);
      });
    } catch (const Error& error) {
      return {.message = message_of(error)};
    }
  };
  // A message may name its file.
  return runner.kept(what, method, {path}, fit,
                     [](const SpecimenFit& made) { return made.message.isEmpty(); });
}

Atlas build_atlas(const Runner& runner, const QStringList& paths,
                  const std::optional<ShownRegion>& region, const Method& method) {
  const QString what = "atlas " + (region ? sha256(Packing::bytes_of(region->points)) : "");
  const auto [picture, mask] =
      runner.kept(what, method, paths + QStringList{region ? region->path : ""},
                  [&] { return mean_of(runner, paths, region, method); });
  return {picture, mask};
}

}  // namespace ads
