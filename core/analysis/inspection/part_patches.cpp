#include "core/analysis/inspection/part_patches.h"

#include <opencv2/imgproc.hpp>

#include "core/align/network_engine.h"
#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {
namespace {

// Enlarged any further, a patch would hold too few of the photograph's pixels.
cv::Rect2d box_around_region(const Mask& region, const Affine& part_from_template, cv::Size part) {
  constexpr double kLeastSide = 200;
  const cv::Rect2d box = transformed_box(part_from_template, region.box());
  const Point size(std::max(1.15 * box.width, kLeastSide), std::max(1.15 * box.height, kLeastSide));
  return cv::Rect2d((box.tl() + box.br() - size) / 2, cv::Size2d(size)) & bounds_of(part);
}

// Tokens tell apart what the eye cannot, such as the noise of a black backdrop. So a patch that is
// all but plain counts for less.
cv::Mat1f weights_by_contrast(const cv::Mat3b& rgb, cv::Size grid) {
  constexpr double kVisible = 40;  // Grey levels.
  constexpr double kLeastWeight = 0.3;
  cv::Mat3b range;
  cv::blur(rgb, range, {3, 3});
  cv::morphologyEx(range, range, cv::MORPH_GRADIENT, cv::Mat1b(kPatchSide, kPatchSide, 1));
  const cv::Mat1f contrast = shrunk_by_maximum(cv::Mat1f(greatest_channel(range)), grid);
  return cv::Mat1f(cv::max(cv::min(contrast / kVisible, 1), kLeastWeight));
}

}  // namespace

Warp template_from_part(const Comparison& comparison) {
  return comparison.warp_at(comparison.reliable() ? Stage::deformed : Stage::unaligned);
}

PartPatches patches_of(const Comparison& comparison, const PartFrame& frame, Engine& engine,
                       const std::stop_token& stop) {
  auto* network = dynamic_cast<NetworkEngine*>(&engine);
  const Image& part = comparison.inputs.target.image;
  const Warp warp = template_from_part(comparison);
  const cv::Rect2d box = frame.region.empty()
                             ? bounds_of(part.size())
                             : box_around_region(frame.region, warp.affine.inverse(), part.size());
  if (network == nullptr || box.empty()) return {};

  const Crop crop = crop_of(box, kInspectedPatches);
  cv::Mat3b rgb = resample(part.rgb, crop.image_from_crop, crop.size()).clone();
  PartPatches patches{crop, {}, cv::Mat1b(crop.grid, 255), cv::Mat1b(crop.grid, 255), {}};
  if (frame.is_drawn_on()) {
    const cv::Mat1b judged = frame.judged_at(source_points(warp, crop.image_from_crop, crop.size()),
                                             (warp.affine * crop.image_from_crop).linear);
    rgb.setTo(cv::Scalar::all(128), ~judged);
    patches.judged = hardened(resized(judged, crop.grid));
  }
  if (const Mask& object = comparison.alignment.target_mask; !object.empty())
    patches.on_object = dilated_by_square(object.sample(crop.image_from_grid(), crop.grid) > 0, 1);
  patches.weights = weights_by_contrast(rgb, crop.grid);
  patches.weights.setTo(1, patches.on_object);
  if (cv::countNonZero(patches.judged) > 0)
    patches.tokens = network->extractor().surface_tokens(rgb, stop);
  return patches;
}

}  // namespace ads
