#include "core/document/review_json.h"

#include "core/base/version.h"
#include "core/measure/result_json.h"
#include "core/store/alignment_json.h"

namespace ads {
namespace {

template <typename Numbers>
QJsonArray numbers_json(const Numbers& numbers) {
  QJsonArray array;
  for (const double number : numbers) array.append(number);
  return array;
}

// By place and not by name, since a long list has many.
QJsonArray measure_list_json(const Measures& measures) {
  QJsonArray array;
  for (const Measure measure : kMeasures) array.append(to_json(value_of(measures, measure)));
  return array;
}

QJsonObject keypoint_errors_json(const KeypointErrors& errors) {
  QJsonArray stages;
  for (const Stage stage : kStages) stages.append(numbers_json(errors.pixels[stage]));
  return {{"errors", stages},
          {"lengths", QJsonArray{errors.box_length, errors.image_length, errors.object_length}}};
}

KeypointErrors read_keypoint_errors(const Field& field) {
  const std::vector<double> lengths = field["lengths"].numbers(3);
  KeypointErrors errors{{}, lengths[0], lengths[1], lengths[2]};
  const std::vector<Field> stages = field["errors"].items(kStages.size());
  for (const Stage stage : kStages) {
    const std::vector<double> pixels = stages[static_cast<size_t>(stage)].numbers();
    if (pixels.empty()) throw field["errors"].invalid();
    errors.pixels[stage].assign(pixels.begin(), pixels.end());
  }
  return errors;
}

Uncertainty read_uncertainty(const Field& field) {
  Uncertainty uncertainty;
  for (size_t i = 0; i < kUncertainMeasures.size(); ++i) {
    if (const Field width = field[measure_name(kUncertainMeasures.at(i))]; !width.absent())
      uncertainty.widths.at(i) = width.number(0, HUGE_VAL);
  }
  return uncertainty;
}

template <typename Value>
Value read_named(const Field& field, std::optional<Value> (*find)(const QString&)) {
  if (const std::optional<Value> value = find(field.text())) return *value;
  throw field.invalid();
}

}  // namespace

QJsonValue choices_json(const std::optional<RowChoices>& choices, const QDir& folder) {
  if (!choices) return {};
  QJsonObject object = corrections_json(choices->corrections);
  object["inputs"] = choices->inputs;
  if (choices->quality) object["quality"] = quality_name(*choices->quality);
  for (const Side side : kSides) {
    const cv::Size size = choices->corrections.sizes[side];
    object[side_name(side) + "_size"] = QJsonArray{size.width, size.height};
    if (const QString& mask = choices->masks[side]; !mask.isEmpty())
      object[side_name(side) + "_mask"] = folder.relativeFilePath(mask);
  }
  return object;
}

std::optional<RowChoices> read_choices(const Field& field, const QDir& folder) {
  if (field.absent()) return std::nullopt;
  const auto sizes = by_side([&](Side side) { return field[side_name(side) + "_size"].size(); });
  RowChoices choices{.corrections = read_corrections(field, sizes),
                     .inputs = field["inputs"].text()};
  if (!field["quality"].absent()) choices.quality = read_quality(field["quality"]);
  for (const Side side : kSides) {
    if (const Field mask = field[side_name(side) + "_mask"]; !mask.absent())
      choices.masks[side] = QDir::cleanPath(folder.absoluteFilePath(mask.text()));
  }
  return choices;
}

QJsonValue marking_json(const RowMarking& marking) {
  if (marking.mark == Mark::none) return {};
  return QJsonObject{{"is", mark_name(marking.mark)}, {"inputs", marking.inputs}};
}

RowMarking read_marking(const Field& field) {
  if (field.absent()) return {};
  for (const Mark mark : {Mark::accepted, Mark::rejected}) {
    if (field["is"].text() == mark_name(mark)) return {mark, field["inputs"].text()};
  }
  throw field["is"].invalid();
}

QJsonObject reviewed_result_json(const ReviewedResult& kept) {
  const PairResult& result = kept.result;
  QJsonObject object{{"ads", kVersion},
                     {"made_by", result.made_by},
                     {"method", kept.method},
                     {"choices", kept.choices},
                     {"inputs", result.inputs},
                     {"engine", result.engine},
                     {"quality", quality_name(result.quality)},
                     {"pose", pose_name(result.pose)},
                     {"message", result.message},
                     {"reliable", result.reliable},
                     {"corrected", result.corrected},
                     {"confidence", result.confidence},
                     {"mask", origin_name(result.mask_origin)},
                     {"target_mask", origin_name(result.target_mask_origin)},
                     {"selector", result.selector},
                     {"finding", result.finding},
                     {"mirrored", result.measures.object.pose.mirrored},
                     {"object", measure_list_json(result.measures.object)},
                     {"paper", measure_list_json(result.measures.paper)}};
  object["uncertainty"] = QJsonObject{{"object", to_json(result.measures.object.uncertainty)},
                                      {"paper", to_json(result.measures.paper.uncertainty)}};
  QJsonObject assumptions;
  add_assumptions(assumptions, result.assumptions);
  if (!assumptions.isEmpty()) object["assumptions"] = assumptions;
  if (result.same_object) object["same_object"] = *result.same_object;
  if (!result.summary.isEmpty()) object["summary"] = result.summary;
  if (result.keypoints) object["keypoints"] = keypoint_errors_json(*result.keypoints);
  if (result.mask_iou) object["iou"] = numbers_json(result.mask_iou->values);
  if (const auto& shape = result.true_shape)
    object["true_shape"] = QJsonArray{shape->d, shape->d_full};
  return object;
}

ReviewedResult read_reviewed_result(const Field& field) {
  const bool mirrored = field["mirrored"].flag();
  PairResult result{.ok = true,
                    .message = field["message"].text(),
                    .reliable = field["reliable"].flag(),
                    .corrected = field["corrected"].flag(),
                    .confidence = field["confidence"].number(0, 1),
                    .engine = field["engine"].text(),
                    .mask_origin = read_named(field["mask"], mask_origin_named),
                    .target_mask_origin = read_named(field["target_mask"], mask_origin_named),
                    .selector = field["selector"].text(),
                    .pose = read_named(field["pose"], pose_named),
                    .finding = field["finding"].text(),
                    .measures = {measures_from(field["object"].numbers(), mirrored),
                                 measures_from(field["paper"].numbers(), mirrored)},
                    .quality = read_quality(field["quality"]),
                    .inputs = field["inputs"].text()};
  if (result.inputs.isEmpty()) throw field["inputs"].invalid();
  if (!field["made_by"].absent()) result.made_by = field["made_by"].text();
  if (const Field widths = field["uncertainty"]; !widths.absent()) {
    result.measures.object.uncertainty = read_uncertainty(widths["object"]);
    result.measures.paper.uncertainty = read_uncertainty(widths["paper"]);
  }
  if (const Field assumptions = field["assumptions"]; !assumptions.absent())
    result.assumptions = read_assumptions(assumptions);
  if (!field["same_object"].absent()) result.same_object = field["same_object"].flag();
  if (!field["summary"].absent()) result.summary = field["summary"].text();
  if (const Field errors = field["keypoints"]; !errors.absent())
    result.keypoints = read_keypoint_errors(errors);
  if (const Field iou = field["iou"]; !iou.absent()) {
    const std::vector<Field> stages = iou.items(kStages.size());
    result.mask_iou = {{stages[0].number(0, 1), stages[1].number(0, 1), stages[2].number(0, 1)}};
  }
  if (const Field shape = field["true_shape"]; !shape.absent())
    result.true_shape = {shape.point().x, shape.point().y};
  return {0, field["method"].text(), field["choices"].text(), std::move(result)};
}

}  // namespace ads
