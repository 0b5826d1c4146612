#include "core/align/classical/classical_engine.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "core/align/polish.h"
#include "core/base/cancel.h"
#include "core/base/content_cache.h"
#include "core/image/resample.h"
#include "core/match/texture_match.h"

namespace ads {
namespace {

constexpr double kSearchPixels = 400'000;
constexpr int kSearchFeatures = 2000;
// In pixels of the reduced image; wide enough to keep matches that only a spline explains.
constexpr double kInlierPixels = 5;
constexpr int kGrabCutSide = 200;
constexpr int kViewPatches = 384;  // No network reads them, so the view can be large.

// The hull of `points`, with its edge moved by GrabCut onto the object's.
Mask object_around(const cv::Mat3b& rgb, const std::vector<Point>& points) {
  const cv::Size size = reduced(rgb.size(), kGrabCutSide);
  std::vector<cv::Point> corners(points.size());
  std::ranges::transform(points, corners.begin(), resizing(size, rgb.size()));
  std::vector<cv::Point> hull;
  cv::convexHull(corners, hull);
  cv::Mat1b within(size, 0);
  cv::fillConvexPoly(within, hull, 255);
  cv::Mat1f distance;
  cv::distanceTransform(~within, distance, cv::DIST_L2, 3);

  cv::Mat1b labels(size, cv::GC_PR_BGD);
  labels.setTo(cv::GC_BGD, distance > 0.25 * std::sqrt(cv::countNonZero(within)));
  labels.setTo(cv::GC_PR_FGD, within);
  for (const cv::Point& corner : corners) cv::circle(labels, corner, 1, cv::GC_FGD, cv::FILLED);
  // GrabCut fits five Gaussians to each side, and draws their first guess from this generator.
  constexpr int kLeastPixels = 50;
  if (std::min(cv::countNonZero(within), cv::countNonZero(~within)) >= kLeastPixels) {
    cv::theRNG() = cv::RNG(1);
    cv::Mat background;
    cv::Mat foreground;
    cv::grabCut(resized(rgb, size), labels, {}, background, foreground, 2, cv::GC_INIT_WITH_MASK);
  }
  cv::Mat1b object((labels & 1) * 255);
  cv::GaussianBlur(object, object, {}, 0.8);
  return {object, rgb.size()};
}

class ClassicalEngine : public Engine {
 public:
  EngineInfo info() const override { return {"classical"}; }

  Estimate estimate(const Image& source, const Image& target, const Guidance& guidance,
                    const Control& control) override {
    Texture own = texture_of(source, guidance.source_box, control);
    if (guidance.source_mask) own = own.within(*guidance.source_mask);
    const std::optional<TexturePose> pose =
        match_texture(own, texture_of(target, guidance.target_box, control), kInlierPixels);
    if (!pose) return {.doubts = {Doubt::no_common_object}};
    if (control.pose_found) control.pose_found(pose->source_from_target);

    std::vector<Point> in_source;
    std::vector<Point> in_target;
    for (const Match& match : pose->inliers) {
      in_source.push_back(match.in_source);
      in_target.push_back(match.in_target);
    }
    Estimate result{.source_mask = guidance.source_mask ? *guidance.source_mask
                                                        : object_around(source.rgb, in_source),
                    .target_mask = object_around(target.rgb, in_target)};
    const Mask mask = result.source_mask.empty() ? Mask::whole(source.size()) : result.source_mask;

    const Crop crop = crop_of(with_margin(mask.box(), source.size()), kViewPatches);
    const SharedView view(crop, resample(source.rgb, crop.image_from_crop, crop.size()), target,
                          pose->source_from_target);
    Cues cues{mask.sample(view.source_from_view, view.size()), pose->inliers, 3};
    for (Match& match : cues.matches) {
      match.in_source = view.source_from_view.inverse()(match.in_source);
      match.in_target = view.target_from_view.inverse()(match.in_target);
    }
    const Polished polished = polish(view, cues, {}, control.stop);
    result.source_from_target = view.between_images(polished.within_view);
    // Half at a dozen matches, or with fewer where the edges bear them out.
    const double evidence = static_cast<double>(pose->inliers.size()) / 12 *
                            std::clamp(2.5 * polished.edge_agreement, 0.2, 2.0);
    result.confidence = evidence * evidence / (1 + evidence * evidence);
    return result;
  }

 private:
  Texture texture_of(const Image& image, const std::optional<cv::Rect2d>& box,
                     const Control& control) {
    throw_if_stopped(control.stop);
    const auto texture = textures_.get(content_key(image.rgb), [&] {
      return find_texture(image.rgb, kSearchPixels, kSearchFeatures);
    });
    return box ? texture->within(Mask::of_box(*box, image.size())) : *texture;
  }

  ContentCache<Texture> textures_{128};
};

}  // namespace

std::unique_ptr<Engine> make_classical_engine() {
  return std::make_unique<ClassicalEngine>();
}

}  // namespace ads
