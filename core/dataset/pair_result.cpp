#include "core/dataset/pair_result.h"

namespace ads {
namespace {

cv::Mat mirrored(const cv::Mat& pixels) {
  cv::Mat result;
  if (!pixels.empty()) cv::flip(pixels, result, 1);
  return result;
}

}  // namespace

Inputs read_inputs(const PairList& list, size_t row) {
  const PairRow& pair = list.rows.at(row);
  Inputs inputs = read_inputs(list.locate(pair.source), list.locate(pair.target),
                              list.locate(pair.source_mask));
  if (pair.flip) {
    for (Image* image : {&inputs.source.image, &inputs.target.image}) {
      *image = {mirrored(image->rgb), mirrored(image->alpha)};
    }
    if (std::optional<Mask>& mask = inputs.source_mask) {
      mask = Mask(mirrored(mask->pixels()), mask->image_size());
    }
  }
  return inputs;
}

PairResult result_of(const Comparison& comparison, const PairList& list, size_t row) {
  QStringList warnings;
  for (const Doubt doubt : comparison.doubts) warnings << doubt_text(doubt);
  PairResult result{.ok = true,
                    .message = warnings.join(' '),
                    .reliable = comparison.reliable(),
                    .corrected = comparison.alignment.corrected,
                    .confidence = comparison.confidence,
                    .engine = comparison.alignment.engine.name,
                    .mask_origin = comparison.alignment.mask_origin,
                    .measures = comparison.measures};
  const PairRow& pair = list.rows.at(row);
  if (list.truth == Truth::keypoints) {
    result.keypoints = keypoint_errors(comparison, pair.source_points, pair.target_points);
  } else if (list.truth == Truth::outlines && pair.source != pair.target) {
    result.mask_iou = mask_transfer(comparison, pair.source_points, pair.target_points);
  }
  return result;
}

}  // namespace ads
