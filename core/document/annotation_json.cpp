#include "core/document/annotation_json.h"

#include <QJsonDocument>

#include "core/base/files.h"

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

constexpr std::array<std::pair<const char*, QString FindingEdit::*>, 3> kEditWords{
    {{"colours", &FindingEdit::colours},
     {"text", &FindingEdit::text},
     {"part", &FindingEdit::part}}};

}  // namespace

QJsonObject overlays_json(const Overlays& overlays) {
  QJsonObject object{
      {"grid_cells", overlays.grid_cells},
      {"heatmap_range", overlays.heatmap_range ? *overlays.heatmap_range : QJsonValue()}};
  for (const auto& [name, flag] : kOverlayFlags) object[name] = overlays.*flag;
  if (!overlays.findings) object["findings"] = false;
  if (overlays.match_light) object["match_light"] = true;
  object["arrows"] = overlays.arrows;
  if (overlays.growth) object["growth"] = true;
  return object;
}

Overlays read_overlays(const Field& field) {
  Overlays overlays;
  for (const auto& [name, flag] : kOverlayFlags) overlays.*flag = field[name].flag();
  overlays.findings = field["findings"].absent() || field["findings"].flag();
  overlays.match_light = !field["match_light"].absent() && field["match_light"].flag();
  if (!field["arrows"].absent()) overlays.arrows = field["arrows"].flag();
  overlays.growth = !field["growth"].absent() && field["growth"].flag();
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

QJsonArray finding_edits_json(const FindingEdits& edits) {
  QJsonArray array;
  for (const FindingEdit& edit : edits) {
    QJsonObject object{
        {"kind", kind_name(edit.kind)},
        {"box", QJsonArray{edit.box.x, edit.box.y, edit.box.width, edit.box.height}}};
    for (const auto& [name, words] : kEditWords) {
      if (!(edit.*words).isEmpty()) object[name] = edit.*words;
    }
    if (edit.dismissed) object["dismissed"] = true;
    if (!edit.in_figures) object["in_figures"] = false;
    if (edit.rank > 0) object["rank"] = edit.rank;
    array << object;
  }
  return array;
}

FindingEdits read_finding_edits(const Field& field) {
  constexpr double kMostPixels = 1e6;
  FindingEdits edits;
  if (field.absent()) return edits;
  for (const Field& item : field.items()) {
    FindingEdit& edit = edits.emplace_back();
    while (kind_name(edit.kind) != item["kind"].text()) {
      if (edit.kind == FindingKind::shape) throw item["kind"].invalid();
      edit.kind = static_cast<FindingKind>(static_cast<int>(edit.kind) + 1);
    }
    std::vector<int> box;
    for (const Field& side : item["box"].items())
      box.push_back(cvRound(side.number(0, kMostPixels)));
    if (box.size() != 4) throw item["box"].invalid();
    edit.box = {box[0], box[1], box[2], box[3]};
    for (const auto& [name, words] : kEditWords) {
      if (!item[name].absent()) edit.*words = item[name].text();
    }
    edit.dismissed = !item["dismissed"].absent() && item["dismissed"].flag();
    edit.in_figures = item["in_figures"].absent() || item["in_figures"].flag();
    if (!item["rank"].absent()) edit.rank = cvRound(item["rank"].number(1, kMostFindings));
  }
  return edits;
}

QString edits_checksum(const FindingEdits& edits) {
  return edits.empty() ? QString() : sha256(QJsonDocument(finding_edits_json(edits)).toJson());
}

}  // namespace ads
