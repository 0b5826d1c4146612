#include "core/analysis/atlas/specimen_fit.h"

#include <opencv2/imgproc.hpp>

#include "core/analysis/atlas/edge_picture.h"
#include "core/analysis/atlas/pose_scan.h"
#include "core/image/resample.h"
#include "core/segment/object_finder.h"

namespace ads {
namespace {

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

// What `make` gives for the template and one image, through the store.
template <typename Make>
SpecimenFit kept_fit(const Runner& runner, const QString& what, const Atlas& to,
                     const QString& path, const Method& method, const Make& make) {
  const PairSpec pair{.images = {to.source().spec, {path}}, .method = method};
  const auto fit = [&]() -> SpecimenFit {
    try {
      return runner.with_images(pair, to.source(), std::bind_front(make, pair));
    } catch (const Error& error) {
      return {.message = message_of(error)};
    }
  };
  // A message may name its file.
  return runner.kept(what + to.checksum(), method, {path}, fit,
                     [](const SpecimenFit& made) { return made.message.isEmpty(); });
}

// The engine sees only a view in the pose that correlation finds, and may not mirror that.
SpecimenFit second_fit(const Runner& runner, const Atlas& to, const QString& path,
                       const Method& method, const SpecimenFit& first) {
  const bool may_mirror = !first.mirrored && !method.assumptions.no_mirror;
  const auto make = [&](PairSpec pair, const LoadedPair& images) -> SpecimenFit {
    const Image& image = images.target.image;
    const std::optional<Affine> pose = scan_poses(to, image, first.scale, may_mirror);
    if (!pose) return {};
    pair.images.target = {
        .path = "View", .picture = to_qimage(resample(image.rgb, *pose, to.image().size())).copy()};
    pair.method.assumptions.no_mirror = true;
    return fit_from(runner.align(pair, runner.pipeline.load(pair, {to.source()})), to,
                    images.target, *pose);
  };
  return kept_fit(runner, "second fit ", to, path, method, make);
}

cv::Rect2d box_of_fit(const SpecimenFit& fit) {
  return cv::boundingRect(std::vector<cv::Point2f>(fit.places.begin(), fit.places.end()));
}

// How far a fit lies from the usual one, in robust standard deviations.
struct FitScores {
  FitScores(const SpecimenFit& fit, const Norms& norms)
      : misfit(norms.misfit.score(fit.misfit)),
        shape(norms.shape.score(fit.departure)),
        outlier(norms.can_judge() && std::max(misfit, shape) > kOutlierScore) {}

  double misfit;
  double shape;
  bool outlier;
};

SpecimenFit better_fit(const SpecimenFit& first, SpecimenFit second, const Norms& norms) {
  // What a mirrored fit must gain, in the sum of its two scores.
  constexpr double kMirrorCost = 2;
  constexpr double kSameObject = 0.3;  // The least IoU of its two boxes.
  if (!second.reliable()) return first;
  const bool usual = !FitScores(second, norms).outlier;
  second.found_elsewhere =
      !first.reliable() || box_overlap(box_of_fit(first), box_of_fit(second)) < kSameObject;
  // A close view flatters a stray, so it takes the collection to overrule the engine.
  if (!first.reliable()) return usual && norms.can_judge() ? second : first;
  // Of a left and a right wing, the one of the template's side is meant, even if it is more worn.
  // Something else, such as a hind wing, is unusual in both respects.
  const FitScores own(second, norms);
  if (first.mirrored && second.found_elsewhere && std::min(own.misfit, own.shape) < kOutlierScore)
    return second;
  const auto cost = [&](const SpecimenFit& fit) {
    const FitScores scores(fit, norms);
    return scores.misfit + scores.shape + (fit.mirrored ? kMirrorCost : 0);
  };
  // The first may be opened as a pair, so it stays unless something is gained.
  return cost(second) + (first.mirrored ? 0 : 1) < cost(first) ? second : first;
}

}  // namespace

SpecimenFit fit_from(const Alignment& alignment, const Atlas& to, const LoadedImage& file,
                     const Affine& image_from_target) {
  constexpr double kAllShown = 0.97;
  const Procrustes& procrustes = to.procrustes();
  Configuration places = points_in_target(alignment.source_from_target, to.points());
  std::ranges::transform(places, places.begin(), image_from_target);
  double shown = 0;
  for (size_t k = 0; k < places.size(); ++k) {
    if (bounds_of(file.image.size()).contains(places[k])) shown += procrustes.weights()[k];
  }
  const Affine pose = image_from_target * alignment.source_from_target.affine.inverse();
  SpecimenFit fit{.image = file.image.size(),
                  .mirrored = pose.determinant() < 0,
                  .confidence = alignment.confidence,
                  .message = why_set_aside(alignment, shown),
                  .scale = alignment.warp_origin == WarpOrigin::none ? 0 : pose.mean_scale()};
  if (!fit.message.isEmpty()) return fit;

  QStringList warnings = file.warnings;
  if (shown < kAllShown) warnings << "Some of it is out of the picture, and that part is guessed.";
  fit.message = warnings.join(' ');
  fit.misfit =
      edge_misfit(to.normalised(file.image, places), to.image().rgb, to.mask().pixels(), to.size());
  fit.departure = procrustes.distance(procrustes.superimposed(places, to.points(), fit.mirrored),
                                      to.points(), to.size());
  fit.places = std::move(places);
  return fit;
}

SpecimenFit fit_specimen(const Runner& runner, const Atlas& to, const QString& path,
                         const Method& method) {
  return kept_fit(runner, "fit ", to, path, method,
                  [&](const PairSpec& pair, const LoadedPair& images) {
                    return fit_from(runner.align(pair, images), to, images.target);
                  });
}

SpecimenFit judged_fit(const Runner& runner, const Atlas& to, const QString& path,
                       const Method& method, const SpecimenFit& first, const Norms& norms) {
  constexpr double kHopelessScore = 6;
  SpecimenFit fit = first;
  const bool in_doubt =
      first.reliable() ? first.mirrored || FitScores(first, norms).outlier : norms.can_judge();
  if (in_doubt && first.scale > 0) {
    fit = better_fit(first, second_fit(runner, to, path, method, first), norms);
    fit.sought_twice = true;
  }
  const FitScores scores(fit, norms);
  if (fit.reliable() && scores.outlier && std::min(scores.misfit, scores.shape) > kHopelessScore) {
    fit.places.clear();
    fit.message =
        "Both its shape and its edges lie far from all the others'. It may be damaged or of "
        "another kind, or something else in the picture has been taken for it.";
  }
  return fit;
}

Affine pose_of(const SpecimenFit& fit, const Atlas& atlas) {
  return atlas.procrustes().similarity(atlas.points(), fit.places, fit.mirrored);
}

}  // namespace ads
