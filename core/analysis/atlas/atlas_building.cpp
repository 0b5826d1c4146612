#include "core/analysis/atlas/atlas_building.h"

#include <opencv2/imgproc.hpp>

#include "core/analysis/atlas/specimen_fit.h"
#include "core/analysis/exemplar.h"
#include "core/base/sampling.h"
#include "core/image/resample.h"

namespace ads {
namespace {

// It goes beyond the image of a tightly cropped object, so that stouter ones have room.
cv::Rect2d with_template_margin(const cv::Rect2d& box) {
  constexpr double kMargin = 0.14;
  const double margin = kMargin * std::sqrt(box.area());
  return box + cv::Size2d(2 * margin, 2 * margin) - Point(margin, margin);
}

// The object with a margin. It is small enough that its like can be kept for every specimen, and
// large enough that a small first specimen does not blur the others.
Atlas template_around(const Image& image, const Mask& object) {
  constexpr double kLeastSide = 320;
  constexpr double kMostSide = 704;
  const cv::Rect2d box =
      object.is_whole() ? bounds_of(image.size()) : with_template_margin(object.box());
  const double longer = std::max(box.width, box.height);
  const double scale = std::clamp(longer, kLeastSide, kMostSide) / longer;
  const cv::Size size(cvCeil(scale * box.width), cvCeil(scale * box.height));
  const Affine image_from_template = box_from_pixels(box, size);
  return {resample(image.rgb, image_from_template, size), object.sample(image_from_template, size)};
}

struct MeanPictures {
  cv::Mat3b picture;
  cv::Mat1b mask;

  auto fields() { return std::tie(picture, mask); }
};

// The pictures, which have the seed's shape, in the mean shape and in a frame that suits that.
MeanPictures in_mean_shape(const MeanPictures& pictures, const Atlas& seed,
                           const Configuration& mean) {
  cv::Rect frame({}, seed.image().size());
  if (!seed.mask().is_whole()) {
    const Warp mean_from_seed = seed.warp_to(mean);
    const Mask object(pictures.mask, frame.size());
    std::vector<cv::Point2f> rim;
    for (const std::vector<Point>& outline : object.outlines())
      std::ranges::transform(outline, std::back_inserter(rim), std::cref(mean_from_seed));
    if (!rim.empty()) frame = with_template_margin(cv::boundingRect(rim));
  }
  const cv::Mat2f in_seed =
      source_points(warp_between(seed.points(), mean), translation(frame.tl()), frame.size());
  return {resample(pictures.picture, in_seed, cv::Matx22d::eye()),
          resample(pictures.mask, in_seed, cv::Matx22d::eye(), Beyond::zero)};
}

MeanPictures mean_of(const Runner& runner, const QStringList& paths,
                     const std::optional<ShownRegion>& region, const Method& method) {
  constexpr size_t kMostAveraged = 24;
  const LoadedImage exemplar =
      region ? LoadedImage{{region->path}, read_image(region->path, method.white), region->mask}
             : most_typical(runner, paths, method);
  const Atlas seed = template_around(exemplar.image, *exemplar.mask);
  const cv::Size size = seed.image().size();
  QStringList others = evenly_spaced(paths, kMostAveraged);
  others.removeIf(
      [&](const QString& path) { return QFileInfo(path) == QFileInfo(exemplar.spec.path); });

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
  MeanPictures result;
  pictures.convertTo(result.picture, CV_8U, 1 / count);
  masks.convertTo(result.mask, CV_8U, 1 / count);
  if (Mask(result.mask, size).empty()) result.mask = seed.mask().pixels();
  return in_mean_shape(result, seed, seed.procrustes().mean(shapes, seed.points()));
}

}  // namespace

Atlas build_atlas(const Runner& runner, const QStringList& paths,
                  const std::optional<ShownRegion>& region, const Method& method) {
  const auto [picture, mask] =
      runner.kept("atlas " + (region ? region->checksum() : ""), method, paths,
                  [&] { return mean_of(runner, paths, region, method); });
  return {picture, mask};
}

Mask automatic_object(const Runner& runner, const QStringList& paths, const QString& path,
                      const Method& method) {
  const auto find = [&] {
    const LoadedImage exemplar = most_typical(runner, paths, method);
    if (QFileInfo(exemplar.spec.path) == QFileInfo(path)) return exemplar.mask->pixels();
    // The template makes this comparison too, if the image is among its few.
    const Atlas seed = template_around(exemplar.image, *exemplar.mask);
    const PairSpec pair{.images = {seed.source().spec, {path}}, .method = method};
    return runner.with_images(pair, seed.source(), [&](const LoadedPair& images) {
      constexpr int kMostSide = 512;
      const Alignment alignment = runner.align(pair, images);
      const cv::Size size = reduced(images.target.image.size(), kMostSide);
      const SpecimenFit fit = fit_from(alignment, seed, images.target);
      if (!fit.reliable()) return cv::Mat1b(size, 0);
      cv::Mat1b object(size, 0);
      const Warp image_from_seed = seed.warp_to(fit.places);
      if (seed.mask().is_whole()) object = 255;
      for (std::vector<Point> outline : seed.mask().outlines()) {
        for (Point& p : outline) p = resizing(size, fit.image)(image_from_seed(p));
        object |= filled_polygon(outline, size);
      }
      return object;
    });
  };
  const cv::Mat1b pixels = runner.kept("automatic object", method, paths + QStringList{path}, find);
  return {pixels, upright_size(path).value_or(pixels.size())};
}

}  // namespace ads
