#include "core/correct/corrections.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "core/correct/landmark_fit.h"
#include "core/image/resample.h"
#include "core/measure/comparison.h"

namespace ads {
namespace {

// With this many the user has settled which object it is, and its pose.
constexpr size_t kDecisiveLandmarks = 3;
constexpr double kLeastVouchedConfidence = 0.5;

void paint_stroke(cv::Mat1b& pixels, const BrushStroke& stroke, const Affine& mask_from_image) {
  constexpr int kFractionBits = 4;
  constexpr double kWidest = 8192;
  const auto fixed = [&](Point p) { return cv::Point(mask_from_image(p) * (1 << kFractionBits)); };
  const int width =
      cvRound(std::clamp(2 * stroke.radius * mask_from_image.mean_scale(), 1.0, kWidest));
  for (size_t i = 0; i < stroke.points.size(); ++i) {
    cv::line(pixels, fixed(stroke.points[i > 0 ? i - 1 : 0]), fixed(stroke.points[i]),
             stroke.adds ? 255 : 0, width, cv::LINE_AA, kFractionBits);
  }
}

void brush(Alignment& alignment, const std::vector<BrushStroke>& strokes) {
  const cv::Size image = alignment.source_mask.image_size();
  const cv::Mat1b& before = alignment.source_mask.pixels();
  const cv::Size size = reduced(image, std::max({kMaxGridSide, before.cols, before.rows}));
  cv::Mat1b pixels = resized(before, size).clone();
  // Where no object was found, the whole image stands in for it, and adding starts from nothing.
  if (alignment.mask_origin == MaskOrigin::whole_image && strokes.front().adds) pixels = 0;
  for (const BrushStroke& stroke : strokes) paint_stroke(pixels, stroke, resizing(size, image));

  alignment.source_mask = Mask(pixels, image);
  alignment.mask_origin = MaskOrigin::painted;
  alignment.doubts.erase(Doubt::no_object_found);
  if (alignment.source_mask.empty()) {
    alignment.source_mask = Mask::whole(image);
    alignment.mask_origin = MaskOrigin::whole_image;
    alignment.doubts.insert(Doubt::no_object_found);
  }
}

}  // namespace

Corrections Corrections::fitted_to(const BySide<cv::Size>& new_sizes) const {
  Corrections result = *this;
  result.sizes = new_sizes;
  for (const Side side : kSides) {
    if (sizes[side] == new_sizes[side] || sizes[side].empty() || new_sizes[side].empty()) continue;
    const Affine new_from_old = resizing(new_sizes[side], sizes[side]);
    if (boxes[side]) result.boxes[side] = transformed_box(new_from_old, *boxes[side]);
    for (Landmark& landmark : result.landmarks) landmark[side] = new_from_old(landmark[side]);
    if (side != Side::source) continue;
    for (BrushStroke& stroke : result.strokes) {
      std::ranges::transform(stroke.points, stroke.points.begin(), new_from_old);
      stroke.radius *= new_from_old.mean_scale();
    }
  }
  return result;
}

Alignment corrected(const Alignment& found, const Corrections& corrections) {
  Alignment result = found;
  result.corrected = found.corrected || !corrections.empty();
  if (!corrections.strokes.empty()) brush(result, corrections.strokes);
  if (corrections.landmarks.empty()) return result;

  const bool doubted =
      found.confidence < kLeastVouchedConfidence || std::ranges::any_of(found.doubts, undermines);
  result.source_from_target = warp_through(corrections.landmarks, found.source_from_target,
                                           result.source_mask.box(), doubted);
  result.warp_origin = WarpOrigin::fitted;
  if (corrections.landmarks.size() >= kDecisiveLandmarks) {
    result.doubts.erase(Doubt::no_common_object);
    result.doubts.erase(Doubt::poor_fit);
    result.doubts.erase(Doubt::several_candidates);
    result.confidence = std::max(result.confidence, kLeastVouchedConfidence);
  }
  return result;
}

}  // namespace ads
