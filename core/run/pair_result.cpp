#include "core/run/pair_result.h"

#include <cmath>

#include "core/measure/summary.h"

namespace ads {

Measures measures_from(std::vector<double> values, bool mirrored) {
  static_assert(kMeasures.back() == Measure::d_shape);
  values.resize(kMeasures.size(), NAN);
  const auto at = [&](Measure measure) { return values[static_cast<size_t>(measure)]; };
  const auto given = [&](Measure m) {
    return std::isnan(at(m)) ? std::nullopt : std::optional(at(m));
  };
  using enum Measure;
  return {{at(s), at(sx), at(sy), at(shear), at(theta), at(t), at(tx), at(ty), mirrored},
          given(d),
          given(a),
          at(mse),
          at(turn),
          given(d_full),
          given(a_light),
          given(a_surface),
          given(worst),
          given(d_view),
          given(d_shape)};
}

std::optional<double> value_of(const PairResult& result, Convention convention, Measure measure) {
  const std::optional<double> value = value_of(result.measures[convention], measure);
  return result.ok && value && !std::isnan(*value) ? value : std::nullopt;
}

QString same_object_text(const PairResult& result) {
  if (!result.same_object) return {};
  return *result.same_object ? "true" : "false";
}

std::optional<MaskOrigin> mask_origin_named(const QString& name) {
  using enum MaskOrigin;
  for (const MaskOrigin origin : {automatic, file, alpha, whole_image, painted, box, point}) {
    if (name == origin_name(origin)) return origin;
  }
  return std::nullopt;
}

PairSpec pair_of(const PairList& list, size_t row, Method method) {
  const PairRow& pair = list.rows.at(row);
  const auto image = [&](const QString& path, const QString& mask) -> ImageSpec {
    return {.path = list.locate(path),
            .mirrored = pair.flip,
            .mask = {.path = list.locate(mask), .label = list.mask_label}};
  };
  method.quality = pair.quality.value_or(method.quality);
  if (list.white.value > 0) method.white = list.white;
  return {{list.common_source ? list.common_source->spec : image(pair.source, pair.source_mask),
           image(pair.target, pair.target_mask)},
          pair.corrections ? *pair.corrections : Corrections{.prompts = pair.prompts},
          method};
}

QStringList row_files(const PairList& list, const BySide<ImageSpec>& images) {
  return files_of(
      {list.kind == PairList::Kind::parts ? ImageSpec() : images.source, images.target});
}

QByteArray truth_bytes(const PairRow& row) {
  QByteArray bytes;
  for (const std::vector<Point>* points : {&row.source_points, &row.target_points}) {
    bytes.append(reinterpret_cast<const char*>(points->data()),
                 std::ssize(*points) * qsizetype{sizeof(Point)});
  }
  return bytes + prompt_bytes({row.true_source_box});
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
      .measures = comparison.measures,
      .quality = comparison.alignment.quality,
      .same_object = comparison.same_object,
      .summary = summary(comparison),
      .assumptions = comparison.alignment.assumptions,
      .file_warnings = comparison.inputs.warnings};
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
