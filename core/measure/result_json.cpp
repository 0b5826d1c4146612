#include "core/measure/result_json.h"

#include <cmath>

#include <QJsonArray>

#include "core/measure/summary.h"

namespace ads {
namespace {

QJsonArray points_json(const std::vector<Point>& points) {
  QJsonArray array;
  for (const Point& p : points) array.append(QJsonArray{p.x, p.y});
  return array;
}

QJsonArray size_json(cv::Size size) {
  return {size.width, size.height};
}

QJsonArray box_json(const cv::Rect& box) {
  return {box.x, box.y, box.width, box.height};
}

QJsonObject finding_json(const Finding& finding) {
  QJsonArray outline;
  for (const std::vector<Point>& polygon : finding.outline) {
    QJsonArray corners;
    for (const Point& p : polygon)
      corners.append(QJsonArray{std::round(10 * p.x) / 10, std::round(10 * p.y) / 10});
    outline.append(corners);
  }
  QJsonObject object{{"kind", kind_name(finding.kind)},
                     {"box", box_json(finding.box)},
                     {"source_box", box_json(finding.source_box)},
                     {"outline", outline},
                     {"area", finding.area},
                     {"strength", finding.strength},
                     {"text", finding.text}};
  if (const auto& colours = finding.colours) {
    object["from"] = colours->from.hex();
    object["to"] = colours->to.hex();
    object["from_name"] = colours->from.name;
    object["to_name"] = colours->to.name;
  }
  if (const auto& part = finding.part) {
    object["scale"] = part->scale;
    object["turn"] = part->turn;
    object["length"] = part->length;
    object["width"] = part->width;
    object["shift"] = QJsonArray{part->shift.x, part->shift.y};
  }
  return object;
}

QJsonObject warp_json(const Comparison& comparison) {
  QJsonObject object = to_json(comparison.source_from_target);
  if (!comparison.homography) return object;
  const cv::Matx33d& m = comparison.homography->matrix;
  QJsonArray rows;
  for (int y = 0; y < 3; ++y) rows.append(QJsonArray{m(y, 0), m(y, 1), m(y, 2)});
  object["homography"] = rows;
  return object;
}

QJsonValue model_json(const EngineInfo& engine) {
  if (engine.model.isEmpty()) return QJsonValue::Null;
  return QJsonObject{{"name", engine.model},
                     {"revision", engine.revision},
                     {"features", engine.features.isEmpty() ? QJsonValue() : engine.features},
                     {"mask_head", engine.mask_head},
                     {"regressors", engine.regressors.isEmpty() ? QJsonValue() : engine.regressors},
                     {"device", engine.device},
                     {"precision", engine.precision}};
}

}  // namespace

QJsonValue to_json(std::optional<double> value) {
  return value ? *value : QJsonValue();
}

QJsonArray to_json(const std::vector<Finding>& findings) {
  QJsonArray array;
  for (const Finding& finding : findings) array.append(finding_json(finding));
  return array;
}

QJsonObject to_json(const Measures& measures) {
  QJsonObject object;
  for (const Measure measure : kMeasures) {
    object[measure_name(measure)] = to_json(value_of(measures, measure));
  }
  return object;
}

QJsonObject to_json(const Uncertainty& uncertainty) {
  QJsonObject object;
  for (const Measure measure : kUncertainMeasures)
    object[measure_name(measure)] = to_json(uncertainty.of(measure));
  return object;
}

QJsonObject to_json(const Warp& source_from_target) {
  const auto& [m, offset] = source_from_target.affine;
  return {{"affine", QJsonArray{QJsonArray{m(0, 0), m(0, 1), offset.x},
                                QJsonArray{m(1, 0), m(1, 1), offset.y}}},
          {"tps", QJsonObject{{"kernel", "r^2 ln r^2"},
                              {"aspect", source_from_target.spline.aspect()},
                              {"from", points_json(source_from_target.spline.knots())},
                              {"to", points_json(source_from_target.spline.moved())}}}};
}

QJsonObject to_json(const Comparison& comparison, Convention convention) {
  const Alignment& alignment = comparison.alignment;
  QJsonArray doubts;
  for (const Doubt doubt : comparison.doubts) doubts.append(doubt_name(doubt));
  return {
      {"version", 1},
      {"status", "ok"},
      {"source", comparison.inputs.source.name},
      {"target", comparison.inputs.target.name},
      {"source_size", size_json(comparison.inputs.source.image.size())},
      {"target_size", size_json(comparison.inputs.target.image.size())},
      {"engine", alignment.engine.name},
      {"quality", quality_name(alignment.quality)},
      {"pose", pose_name(comparison.pose_model)},
      {"object", alignment.assumptions.object_name()},
      {"no_mirror", alignment.assumptions.no_mirror},
      {"model", model_json(alignment.engine)},
      {"mask", origin_name(alignment.mask_origin)},
      {"target_mask", origin_name(alignment.target_mask_origin)},
      {"selector", alignment.selector.isEmpty() ? QJsonValue() : alignment.selector},
      {"corrected", alignment.corrected},
      {"convention", convention_name(convention)},
      {"summary", summary(comparison)},
      {"measures", to_json(comparison.measures[convention])},
      {"uncertainty", to_json(comparison.measures[convention].uncertainty)},
      {"mirrored", comparison.measures[convention].pose.mirrored},
      {"same_object", comparison.same_object},
      {"seen_from", comparison.seen_from ? seen_from_name(*comparison.seen_from) : QJsonValue()},
      {"coverage", comparison.coverage},
      {"confidence", comparison.confidence},
      {"reliable", comparison.reliable()},
      {"warnings", QJsonArray::fromStringList(comparison.warnings())},
      {"doubts", doubts},
      {"findings", to_json(comparison.findings)},
      {"source_from_target", warp_json(comparison)},
      {"seconds", QJsonObject{{"align", alignment.seconds}, {"measure", comparison.seconds}}}};
}

}  // namespace ads
