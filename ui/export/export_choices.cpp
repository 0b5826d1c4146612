#include "ui/export/export_choices.h"

#include <QJsonDocument>
#include <QSettings>

#include "core/document/annotation_json.h"
#include "core/figure/readouts.h"
#include "ui/widgets/setting_key.h"

namespace ads {
namespace {

constexpr auto kExportSetting = "export";

// What both the view and the dialog can switch.
QJsonObject switches_of(const Overlays& overlays, bool whole, bool unaligned) {
  QJsonObject object = overlays_json(overlays);
  object["findings"] = overlays.findings;
  object["match_light"] = overlays.match_light;
  object["growth"] = overlays.growth;
  object["whole"] = whole;
  object["unaligned"] = unaligned;
  return object;
}

QJsonObject switches_of(const ViewOptions& view) {
  return switches_of(view.overlays, view.whole, view.before);
}

// For a choice that figures of several pairs keep apart.
QString own_key(const QString& name, bool several) {
  return several ? name + "_in_rows" : name;
}

QJsonObject stored_choices() {
  return QJsonDocument::fromJson(QSettings().value(setting_key(kExportSetting)).toString().toUtf8())
      .object();
}

void read_switches(const QJsonObject& stored, const ViewOptions& view, FigureOptions& options) {
  const QJsonObject now = switches_of(view);
  const QJsonObject then = stored["view"].toObject();
  QJsonObject chosen = stored["switches"].toObject();
  for (const QString& key : now.keys()) {
    if (now[key] != then[key] || !now[key].isBool() || !chosen[key].isBool())
      chosen[key] = now[key];
  }
  options.overlays = read_overlays(Field(chosen));
  if (options.overlays.growth && options.overlays.displacement) {
    options.overlays.growth = view.overlays.growth;
    options.overlays.displacement = !view.overlays.growth;
  }
  options.whole = chosen["whole"].toBool();
  const QJsonArray titles = stored["panels"].toArray();
  std::vector<Panel> panels;
  std::ranges::copy_if(kPanels, std::back_inserter(panels), [&](Panel panel) {
    if (panel == Panel::before) return chosen["unaligned"].toBool();
    return titles.isEmpty() || titles.contains(panel_title(panel));
  });
  if (!panels.empty()) options.panels = panels;
}

}  // namespace

ExportChoices load_export_choices(const ViewOptions& view, bool several) {
  const QJsonObject stored = stored_choices();
  ExportChoices choices{{.convention = view.convention},
                        stored["in_inches"].toBool(),
                        stored["format"].toString("png"),
                        stored["subject"].toString()};
  FigureOptions& options = choices.options;
  read_switches(stored, view, options);
  options.sentence = stored[own_key("sentence", several)].toBool(!several);
  if (several) options.overlays.findings = stored["findings_in_rows"].toBool();
  options.intervals = stored[own_key("intervals", several)].toBool(!several);
  options.footer = stored[own_key("footer", several)].toBool(!several);
  options.page_per_pair = stored["page_per_pair"].toBool();
  options.caption = stored["caption"].toString();
  options.dpi = std::clamp(stored["dpi"].toInt(options.dpi), kLeastDpi, kMostDpi);
  const auto pixels = [&](double millimetres) {
    return qRound(millimetres * options.dpi / kMillimetresPerInch);
  };
  options.width = std::clamp(stored["width"].toInt(options.width), pixels(kNarrowestFigure),
                             pixels(kWidestFigure));
  if (stored["measures"].isArray()) options.measures.clear();
  for (const auto& name : stored["measures"].toArray()) {
    if (const auto measure = measure_named(name.toString())) options.measures.push_back(*measure);
  }
  for (const auto& row : stored["order"].toArray()) choices.order.push_back(row.toInt());
  return choices;
}

void store_export_choices(const ExportChoices& choices, const ViewOptions& view, bool several) {
  const FigureOptions& options = choices.options;
  const auto array_of = [](const auto& values, const auto& name_of) {
    QJsonArray array;
    for (const auto& value : values) array << name_of(value);
    return array;
  };
  QJsonObject stored = stored_choices();
  Overlays overlays = options.overlays;
  if (several) {
    stored["findings_in_rows"] = std::exchange(
        overlays.findings, load_export_choices(view, false).options.overlays.findings);
  }
  stored[own_key("sentence", several)] = options.sentence;
  stored["view"] = switches_of(view);
  stored["switches"] =
      switches_of(overlays, options.whole, std::ranges::count(options.panels, Panel::before) > 0);
  stored["panels"] = array_of(options.panels, panel_title);
  stored["measures"] = array_of(options.measures, measure_name);
  stored["order"] = array_of(choices.order, [](size_t row) { return static_cast<int>(row); });
  stored[own_key("intervals", several)] = options.intervals;
  stored[own_key("footer", several)] = options.footer;
  stored["page_per_pair"] = options.page_per_pair;
  stored["caption"] = options.caption;
  stored["dpi"] = options.dpi;
  stored["width"] = options.width;
  stored["in_inches"] = choices.in_inches;
  stored["format"] = choices.format;
  stored["subject"] = choices.subject;
  QSettings().setValue(setting_key(kExportSetting),
                       QString(QJsonDocument(stored).toJson(QJsonDocument::Compact)));
}

}  // namespace ads
