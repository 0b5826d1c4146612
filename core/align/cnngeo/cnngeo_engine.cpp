#include "core/align/cnngeo/cnngeo_engine.h"

#include <algorithm>
#include <cmath>

#include "core/align/evidence.h"
#include "core/align/fit/warp_fit.h"
#include "core/align/network_engine.h"
#include "core/image/resample.h"
#include "core/match/token_match.h"

namespace ads {
namespace {

constexpr double kLeastDeterminant = 1e-4;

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

class CnngeoEngine : public NetworkEngine {
 public:
  CnngeoEngine(std::unique_ptr<WarpNetwork> warps, std::unique_ptr<PatchNetwork> patches,
               PromptModel prompts, EngineInfo info, WarpResizing resizing)
      : NetworkEngine(std::move(patches), std::move(prompts), std::move(info)),
        warps_(std::move(warps)),
        resizing_(resizing) {}

  Estimate estimate(const Image& source, const Image& target, const Guidance& guidance,
                    const Control& control) override {
    const BySide<GuidedImage> images = guided_images(source, target, guidance);
    const RegressedWarp regressed =
        warps_->regress(stretched_picture(images.source, resizing_),
                        stretched_picture(images.target, resizing_), control.stop);
    const Warp warp =
        in_pixels(regressed, image_from_frame(images.source), image_from_frame(images.target));
    const double area = regressed.source_from_target.determinant();
    const bool usable = (guidance.no_mirror ? area : std::abs(area)) > kLeastDeterminant;
    if (usable && control.pose_found) control.pose_found(warp.affine);

    const FoundObjects found = find_objects(extractor(), images, {}, control.stop);
    const BySide<ObjectView>& views = found.views;
    Estimate result = estimate_with(found);
    result.origin = WarpOrigin::regressed;
    if (!usable) {
      result.doubts.insert(Doubt::no_common_object);
      return result;
    }

    Evidence evidence = evidence_for(warp, warp.affine, views, match_tokens(views, {}));
    evidence.edges = edge_agreement(warp.affine, {source, target}, {views.source.object, {}});
    result.source_from_target = warp;
    result.target_mask = views.target.object;
    result.evidence = evidence;
    result.confidence = confidence_from(evidence);
    // These networks often miss, so a bad fit says little about the objects themselves.
    if (doubt_from(evidence)) result.doubts.insert(Doubt::poor_fit);
    return result;
  }

 private:
  std::unique_ptr<WarpNetwork> warps_;
  WarpResizing resizing_;
};

}  // namespace

std::unique_ptr<Engine> make_cnngeo_engine(std::unique_ptr<WarpNetwork> warps,
                                           std::unique_ptr<PatchNetwork> patches,
                                           PromptModel prompts, EngineInfo info,
                                           WarpResizing resizing) {
  return std::make_unique<CnngeoEngine>(std::move(warps), std::move(patches), std::move(prompts),
                                        std::move(info), resizing);
}

}  // namespace ads
