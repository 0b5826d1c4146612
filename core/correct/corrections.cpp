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

void brush(Alignment& alignment, Side side, cv::Size image, std::vector<BrushStroke> strokes) {
  std::erase_if(strokes, [side](const BrushStroke& stroke) { return stroke.side != side; });
  if (strokes.empty()) return;
  Mask& mask = alignment.mask(side);
  const cv::Mat1b& before = mask.pixels();
  const cv::Size size = reduced(image, std::max({kMaxGridSide, before.cols, before.rows}));
  // Where no object was found, the whole image stands in for it, and adding starts from nothing.
  const bool blank =
      mask.empty() || (alignment.origin(side) == MaskOrigin::whole_image && strokes.front().adds);
  cv::Mat1b pixels = blank ? cv::Mat1b(size, 0) : cv::Mat1b(resized(before, size).clone());
  for (const BrushStroke& stroke : strokes) paint_stroke(pixels, stroke, resizing(size, image));

  mask = Mask(pixels, image);
  alignment.origin(side) = mask.empty() ? MaskOrigin::automatic : MaskOrigin::painted;
  alignment.alternatives[side].clear();
  alignment.corrected = true;
  if (side == Side::target) return;
  alignment.doubts.erase(Doubt::no_object_found);
  if (mask.empty()) {
    mask = Mask::whole(image);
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
    auto& [box, clicks] = result.prompts[side];
    if (box) box = transformed_box(new_from_old, *box);
    for (Click& click : clicks) click.at = new_from_old(click.at);
    for (Landmark& landmark : result.landmarks) landmark[side] = new_from_old(landmark[side]);
    for (BrushStroke& stroke : result.strokes) {
      if (stroke.side != side) continue;
      std::ranges::transform(stroke.points, stroke.points.begin(), new_from_old);
      stroke.radius *= new_from_old.mean_scale();
    }
  }
  return result;
}

Alignment painted(const Alignment& found, const Corrections& corrections) {
  Alignment result = found;
  brush(result, Side::source, found.source_mask.image_size(), corrections.strokes);
  brush(result, Side::target, corrections.sizes.target, corrections.strokes);
  return result;
}

Alignment with_landmarks(const Alignment& found, const std::vector<Landmark>& landmarks) {
  if (landmarks.empty()) return found;
  Alignment result = found;
  result.corrected = true;
  const bool doubted =
      found.confidence < kLeastVouchedConfidence || std::ranges::any_of(found.doubts, undermines);
  result.source_from_target =
      warp_through(landmarks, found.source_from_target, result.source_mask.box(), doubted);
  result.warp_origin = WarpOrigin::fitted;
  if (leave_no_shape(landmarks, found.source_from_target, result.source_mask.box(), doubted))
    result.doubts.insert(Doubt::few_landmarks);
  if (landmarks.size() >= kDecisiveLandmarks) {
    result.doubts.erase(Doubt::no_common_object);
    result.doubts.erase(Doubt::poor_fit);
    result.doubts.erase(Doubt::several_candidates);
    result.confidence = std::max(result.confidence, kLeastVouchedConfidence);
  }
  return result;
}

}  // namespace ads
