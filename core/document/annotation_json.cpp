#include "core/document/annotation_json.h"

namespace ads {
namespace {

QStringList panel_keys() {
  return {"source", "align", "deform", "unaligned", "subtract", "target"};
}

constexpr std::array<std::pair<const char*, bool Overlays::*>, 5> kOverlayFlags{{
    {"grid", &Overlays::grid},
    {"outline", &Overlays::outline},
    {"mask", &Overlays::mask},
    {"keypoints", &Overlays::keypoints},
    {"displacement", &Overlays::displacement},
}};

}  // namespace

QJsonObject overlays_json(const Overlays& overlays) {
  QJsonObject object{
      {"grid_cells", overlays.grid_cells},
      {"heatmap_range", overlays.heatmap_range ? *overlays.heatmap_range : QJsonValue()}};
  for (const auto& [name, flag] : kOverlayFlags) object[name] = overlays.*flag;
  if (!overlays.findings) object["findings"] = false;
  if (overlays.match_light) object["match_light"] = true;
  return object;
}

Overlays read_overlays(const Field& field) {
  Overlays overlays;
  for (const auto& [name, flag] : kOverlayFlags) overlays.*flag = field[name].flag();
  overlays.findings = field["findings"].absent() || field["findings"].flag();
  overlays.match_light = !field["match_light"].absent() && field["match_light"].flag();
  overlays.grid_cells = cvRound(field["grid_cells"].number(kFewestGridCells, kMostGridCells));
  if (const Field range = field["heatmap_range"]; !range.absent()) {
    overlays.heatmap_range = range.number(1e-6, 1);
  }
  return overlays;
}

QJsonArray annotations_json(const Annotations& annotations) {
  QJsonArray array;
  for (const auto& [panel, tail, tip, text] : annotations) {
    QJsonObject object{{"panel", panel_keys().at(static_cast<int>(panel))},
                       {"tail", point_json(tail)},
                       {"text", text}};
    if (tip) object["tip"] = point_json(*tip);
    array << object;
  }
  return array;
}

Annotations read_annotations(const Field& field) {
  Annotations annotations;
  if (field.absent()) return annotations;
  for (const Field& item : field.items()) {
    const qsizetype panel = panel_keys().indexOf(item["panel"].text());
    if (panel < 0) throw item["panel"].invalid();
    const Field tip = item["tip"];
    annotations.push_back({kPanels.at(panel), item["tail"].point(),
                           tip.absent() ? std::nullopt : std::optional(tip.point()),
                           item["text"].text()});
  }
  return annotations;
}

}  // namespace ads
