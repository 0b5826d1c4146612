#include "core/align/cnngeo/cnngeo_engine.h"

#include <algorithm>
#include <cmath>

#include "core/align/evidence.h"
#include "core/image/resample.h"
#include "core/segment/object_finder.h"

namespace ads {
namespace {

constexpr double kLeastDeterminant = 1e-4;
constexpr int kJudgingSide = 160;
// More than for dino, since these networks often miss by a little.
constexpr double kLeastSilhouettes = 0.5;
constexpr double kLeastKind = 0.29;

// From the networks' frame, in which the corner pixels of the region lie at ±1.
Affine image_from_frame(const GuidedImage& side) {
  const cv::Rect2d box = side.region();
  return translation((box.tl() + box.br()) / 2) *
         scaling((box.width - 1) / 2, (box.height - 1) / 2);
}

// Exact, where OpenCV would round each position to 1/32 of a pixel.
cv::Vec3f bilinear_at(const cv::Mat3b& rgb, Point p) {
  cv::Vec3f sum;
  for (const int y : {cvFloor(p.y), cvFloor(p.y) + 1}) {
    for (const int x : {cvFloor(p.x), cvFloor(p.x) + 1}) {
      const cv::Vec3f pixel = rgb(std::clamp(y, 0, rgb.rows - 1), std::clamp(x, 0, rgb.cols - 1));
      sum += pixel * ((1 - std::abs(p.x - x)) * (1 - std::abs(p.y - y)));
    }
  }
  return sum;
}

cv::Mat stretched_picture(const GuidedImage& side, WarpResizing resizing) {
  const Affine image_from_picture = image_from_frame(side) * frame_from_warp_picture();
  const cv::Size size(kWarpPictureSide, kWarpPictureSide);
  if (resizing == WarpResizing::filtered) return resample(side.image.rgb, image_from_picture, size);
  cv::Mat3f picture(size);
  picture.forEach([&](cv::Vec3f& pixel, const int* at) {
    pixel = bilinear_at(side.image.rgb, image_from_picture(Point(at[1], at[0])));
  });
  return picture;
}

Warp in_pixels(RegressedWarp regressed, const Affine& source_from_frame,
               const Affine& target_from_frame) {
  std::vector<Point> knots = regressed_knots();
  std::ranges::transform(knots, knots.begin(), target_from_frame);
  std::ranges::transform(regressed.moved, regressed.moved.begin(), target_from_frame);
  const double aspect = target_from_frame.linear(0, 0) / target_from_frame.linear(1, 1);
  return {source_from_frame * regressed.source_from_target * target_from_frame.inverse(),
          Spline(SplineBasis(std::move(knots), aspect), std::move(regressed.moved))};
}

Evidence evidence_for(const Warp& source_from_target, const Sighting& source,
                      const Sighting& target) {
  const cv::Size grid = reduced(target.image.size(), kJudgingSide);
  const Affine target_from_grid = resizing(target.image.size(), grid);
  const cv::Mat1b warped =
      source.object.sample(source_points(source_from_target, target_from_grid, grid),
                           (source_from_target.affine * target_from_grid).linear);
  return {.likeness = likeness_of(source.patches, target.patches, source_from_target),
          .silhouettes = overlap(warped, target.object.sample(target_from_grid, grid)),
          .anisotropy = source_from_target.affine.anisotropy(),
          .least_silhouettes = kLeastSilhouettes,
          .least_kind = kLeastKind};
}

class CnngeoEngine : public Engine {
 public:
  CnngeoEngine(std::unique_ptr<WarpNetwork> warps, std::unique_ptr<PatchNetwork> patches,
               EngineInfo info, WarpResizing resizing)
      : warps_(std::move(warps)),
        patches_(std::move(patches)),
        info_(std::move(info)),
        resizing_(resizing) {}

  EngineInfo info() const override { return info_; }

  Estimate estimate(const Image& source_image, const Image& target_image, const Guidance& guidance,
                    const Control& control) override {
    const GuidedImage source{source_image, guidance.source_mask, guidance.source_box};
    const GuidedImage target{target_image, opaque_part(target_image), guidance.target_box};
    const RegressedWarp regressed = warps_->regress(
        stretched_picture(source, resizing_), stretched_picture(target, resizing_), control.stop);
    const Warp warp = in_pixels(regressed, image_from_frame(source), image_from_frame(target));
    const bool usable = std::abs(regressed.source_from_target.determinant()) > kLeastDeterminant;
    if (usable && control.pose_found) control.pose_found(warp.affine);

    Estimate result{.origin = WarpOrigin::regressed};
    const Choice first = finder_.choose(source, {}, control.stop);
    const Sighting own = source_sighting(source, first.object, result.source_mask, control.stop);
    const Choice second = finder_.choose(target, own.patches.mean_kind(), control.stop);
    if (first.contested || second.contested) result.doubts.insert(Doubt::several_candidates);
    if (!usable) {
      result.doubts.insert(Doubt::no_common_object);
      return result;
    }

    const Sighting other = finder_.sighting(target, second.object, control.stop);
    const Evidence evidence = evidence_for(warp, own, other);
    result.source_from_target = warp;
    result.target_mask = second.object;
    result.confidence = confidence_from(evidence);
    // These networks often miss, so a bad fit says little about the objects themselves.
    if (doubt_from(evidence)) result.doubts.insert(Doubt::poor_fit);
    return result;
  }

 private:
  // A given mask spares the close look, which is only for the `automatic` one.
  Sighting source_sighting(const GuidedImage& source, const Mask& object, Mask& automatic,
                           const std::stop_token& stop) {
    if (source.mask) return finder_.sighting(source, object, stop);
    const auto subject = finder_.subject(source, object, stop);
    automatic = subject->mask;
    return {source.image, automatic.empty() ? object : automatic, subject->patches};
  }

  std::unique_ptr<WarpNetwork> warps_;
  std::unique_ptr<PatchNetwork> patches_;
  ObjectFinder finder_{*patches_};
  EngineInfo info_;
  WarpResizing resizing_;
};

}  // namespace

std::unique_ptr<Engine> make_cnngeo_engine(std::unique_ptr<WarpNetwork> warps,
                                           std::unique_ptr<PatchNetwork> patches, EngineInfo info,
                                           WarpResizing resizing) {
  return std::make_unique<CnngeoEngine>(std::move(warps), std::move(patches), std::move(info),
                                        resizing);
}

}  // namespace ads
