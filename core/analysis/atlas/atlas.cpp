#include "core/analysis/atlas/atlas.h"

#include <QBuffer>
#include <QImage>

#include <opencv2/imgproc.hpp>

#include "core/analysis/exemplar.h"
#include "core/base/files.h"
#include "core/base/in_order.h"
#include "core/geometry/affine_fit.h"
#include "core/image/hull.h"
#include "core/image/image_file.h"
#include "core/image/resample.h"
#include "core/run/memory_permit.h"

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
  return {{resample(image.rgb, image_from_template, size)},
          {object.sample(image_from_template, size), size}};
}

Exemplar exemplar_of(const ShownRegion& region, const QStringList& paths, const White& white) {
  constexpr double kLeastArea = 32 * 32;
  const Image image = read_image(region.path, white);
  const Mask inside = hull_mask(region.points, image.size());
  if (cv::countNonZero(inside.pixels()) < kLeastArea) {
    throw Error("The landmarks enclose too little of “" + region.path +
                "” to measure within them.");
  }
  return {static_cast<size_t>(paths.indexOf(region.path)), {region.path, image}, inside};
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

struct FitWithMask {
  SpecimenFit fit;
  cv::Mat1b own_mask = {};  // In the template's frame; empty where the engine gives none.
};

FitWithMask fit_with_mask(Engine& engine, const Atlas& to, const QString& path,
                          const Method& method, const std::stop_token& stop) {
  constexpr double kAllShown = 0.97;
  constexpr int kJpegQuality = 90;
  const MemoryPermit permit({path});
  const ImageFile file = read_image_file(path, method.white);
  Inputs inputs{{"mean", to.image()}, {path, file.image}, {}, to.mask()};
  if (method.assumptions.whole_picture) inputs.target_mask = Mask::whole(file.image.size());
  const Alignment alignment =
      align(engine, inputs, {stop}, {}, method.quality_given(), method.assumptions);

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
  if (!fit.message.isEmpty()) return {fit};

  QStringList warnings = file.warnings;
  if (shown < kAllShown) warnings << "Some of it is out of the picture, and that part is guessed.";
  fit.message = warnings.join(' ');
  fit.places = places;
  const Warp image_from_template = to.warp_to(places);
  const cv::Mat2f points = source_points(image_from_template, {}, to.image().size());
  const cv::Matx22d& linear = image_from_template.affine.linear;
  QBuffer buffer(&fit.jpeg);
  if (!to_qimage(resample(file.image.rgb, points, linear)).save(&buffer, "JPEG", kJpegQuality)) {
    throw std::runtime_error("Qt's JPEG plugin is missing.");
  }
  const Mask& own = alignment.target_mask;
  return {fit, own.empty() ? cv::Mat1b() : own.sample(points, linear)};
}

}  // namespace

Atlas::Atlas(Image image, Mask mask) : image_(std::move(image)), mask_(std::move(mask)) {
  constexpr int kMostPoints = 600;
  constexpr double kCoarsening = 1.05;
  const double area = std::max(1, cv::countNonZero(mask_.at_image_size()));
  for (double spacing = std::sqrt(area / kMostPoints); !basis_; spacing *= kCoarsening) {
    const cv::Rect2d& box = mask_.box();
    const cv::Size cells(cvCeil(box.width / spacing) + 2, cvCeil(box.height / spacing) + 2);
    const Affine image_from_cells = translation((box.tl() + box.br()) / 2) *
                                    scaling(spacing, spacing) * translation(-centre_of(cells));
    const cv::Mat1b shares = mask_.sample(image_from_cells, cells);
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
    basis_.emplace(std::move(points));
    procrustes_.emplace(std::move(weights));
  }
}

Warp Atlas::warp_to(const Configuration& places) const {
  return warp_on_basis(*basis_, places);
}

Warp warp_between(const Configuration& to, const Configuration& from) {
  return warp_on_basis(SplineBasis(from), to);
}

cv::Mat3b SpecimenFit::picture() const {
  return view_of(QImage::fromData(jpeg, "JPEG").convertToFormat(QImage::Format_RGB888)).clone();
}

SpecimenFit fit_specimen(Engine& engine, const Atlas& to, const QString& path, const Method& method,
                         const std::stop_token& stop) {
  return fit_with_mask(engine, to, path, method, stop).fit;
}

FoundedTemplate found_template(Engine& engine, const QStringList& paths,
                               const std::optional<ShownRegion>& region, const Method& method,
                               const Progress& progress) {
  constexpr size_t kMostFounders = 24;
  const Exemplar exemplar = region ? exemplar_of(*region, paths, method.white)
                                   : most_typical(engine, paths, method, progress);
  const Atlas seed = template_around(exemplar.input.image, exemplar.mask);
  const cv::Size size = seed.image().size();

  std::vector<size_t> others = spread_over(paths.size(), kMostFounders);
  std::erase(others, exemplar.index);
  FoundedTemplate result{{}, {}, {sha256_of_file(exemplar.input.name)}};
  std::vector<Configuration> shapes{seed.points()};
  cv::Mat3f pictures(seed.image().rgb);
  cv::Mat1f masks(seed.mask().pixels());
  in_order(
      others.size(),
      [&](size_t i) -> FitWithMask {
        try {
          return fit_with_mask(engine, seed, paths.at(others[i]), method, progress.stop);
        } catch (const Error&) {
          return {};  // Its own row will say why.
        }
      },
      [&](size_t i, const FitWithMask& founder) {
        progress.at("Making a template", i + 1, others.size());
        const auto& [fit, own_mask] = founder;
        if (!fit.reliable()) return;
        shapes.push_back(seed.procrustes().superimposed(fit.places, seed.points(), fit.mirrored));
        cv::accumulate(fit.picture(), pictures);
        cv::accumulate(region || own_mask.empty() ? seed.mask().pixels() : own_mask, masks);
        result.founders << sha256_of_file(paths.at(others[i]));
      });

  const auto count = static_cast<double>(shapes.size());
  const Configuration mean = seed.procrustes().mean(shapes, seed.points());
  const cv::Mat2f in_seed = source_points(warp_between(seed.points(), mean), {}, size);
  pictures.convertTo(result.picture, CV_8U, 1 / count);
  masks.convertTo(result.mask, CV_8U, 1 / count);
  if (Mask(result.mask, size).empty()) result.mask = seed.mask().pixels();
  result.picture = resample(result.picture, in_seed, cv::Matx22d::eye());
  result.mask = resample(result.mask, in_seed, cv::Matx22d::eye(), Beyond::zero);
  return result;
}

}  // namespace ads
