#include "core/document/annotation_json.h"

namespace ads {
namespace {

QStringList panel_keys() {
  return {"source", "align", "deform", "unaligned", "subtract", "target"};
}

}  // namespace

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
