#include "core/evaluate/pair_result.h"

namespace ads {

PairSpec pair_of(const PairList& list, size_t row) {
  const PairRow& pair = list.rows.at(row);
  return {{{.path = list.locate(pair.source),
            .mirrored = pair.flip,
            .mask = {.path = list.locate(pair.source_mask), .label = list.mask_label}},
           {.path = list.locate(pair.target),
            .mirrored = pair.flip,
            .mask = {.path = list.locate(pair.target_mask), .label = list.mask_label}}},
          {.prompts = pair.prompts}};
}

Inputs read_inputs(const PairList& list, size_t row) {
  return read_inputs(pair_of(list, row));
}

PairResult result_of(const Comparison& comparison, const PairList& list, size_t row) {
  PairResult result{
      .ok = true,
      .message = comparison.warnings().join(' '),
      .reliable = comparison.reliable(),
      .corrected = comparison.alignment.corrected,
      .confidence = comparison.confidence,
      .engine = comparison.alignment.engine.name,
      .mask_origin = comparison.alignment.mask_origin,
      .target_mask_origin = comparison.alignment.target_mask_origin,
      .selector = comparison.alignment.selector,
      .pose = comparison.pose_model,
      .finding = comparison.findings.empty() ? QString() : comparison.findings.front().text,
      .measures = comparison.measures};
  const PairRow& pair = list.rows.at(row);
  if (list.truth == Truth::keypoints) {
    result.keypoints =
        keypoint_errors(comparison, pair.source_points, pair.target_points, pair.true_source_box);
    result.true_shape = keypoint_shape(pair.source_points, pair.target_points);
  } else if (list.truth == Truth::outlines && pair.source != pair.target) {
    result.mask_iou = mask_transfer(comparison, pair.source_points, pair.target_points);
  }
  return result;
}

}  // namespace ads
