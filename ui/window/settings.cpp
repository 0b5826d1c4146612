#include "ui/window/settings.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QJsonDocument>
#include <QPalette>
#include <QSettings>

#include "core/document/annotation_json.h"
#include "core/figure/theme.h"
#include "core/store/json_fields.h"
#include "ui/widgets/setting_key.h"

namespace ads {
namespace {

constexpr int kRecentEntries = 10;

QPalette palette_on(const QColor& paper, const QColor& base, const QColor& button) {
  const Theme theme = theme_on(paper);
  QPalette palette(button, paper);
  palette.setColor(QPalette::Base, base);
  palette.setColor(QPalette::AlternateBase, blend(base, theme.ink, 0.035));
  palette.setColor(QPalette::Highlight, QColor(0x2f6fd8));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::PlaceholderText, theme.muted);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, theme.ink);
    palette.setColor(QPalette::Disabled, role, blend(paper, theme.ink, 0.38));
  }
  return palette;
}

}  // namespace

Settings load_settings() {
  const QSettings stored;
  Settings settings{.geometry = stored.value(setting_key("geometry")).toByteArray(),
                    .docks = stored.value(setting_key("docks")).toByteArray(),
                    .overlays = {},
                    .plots = stored.value(setting_key("plots"), true).toBool(),
                    .details = stored.value(setting_key("details")).toBool(),
                    .largest = stored.value(setting_key("largest")).toBool(),
                    .appearance = static_cast<Appearance>(
                        std::clamp(stored.value(setting_key("appearance")).toInt(), 0, 2))};
  try {
    const QByteArray json = stored.value(setting_key("overlays")).toString().toUtf8();
    settings.overlays = read_overlays(Field(QJsonDocument::fromJson(json).object()));
  } catch (const Error&) {
    settings.overlays = {};
  }
  // A range that was locked for other pairs would mislead.
  settings.overlays.heatmap_range.reset();
  return settings;
}

void store_settings(const Settings& settings) {
  QSettings stored;
  stored.setValue(setting_key("geometry"), settings.geometry);
  stored.setValue(setting_key("docks"), settings.docks);
  stored.setValue(
      setting_key("overlays"),
      QString(QJsonDocument(overlays_json(settings.overlays)).toJson(QJsonDocument::Compact)));
  stored.setValue(setting_key("plots"), settings.plots);
  stored.setValue(setting_key("details"), settings.details);
  stored.setValue(setting_key("largest"), settings.largest);
  stored.setValue(setting_key("appearance"), static_cast<int>(settings.appearance));
}

QList<QStringList> recent_entries() {
  QList<QStringList> entries;
  QSettings stored;
  const int count = std::min(stored.beginReadArray(setting_key("recent")), kRecentEntries);
  for (int i = 0; i < count; ++i) {
    stored.setArrayIndex(i);
    const QStringList paths = stored.value("paths").toStringList();
    if (!paths.isEmpty()) entries << paths;
  }
  return entries;
}

QString recent_title(const QStringList& paths) {
  QStringList names;
  for (const QString& path : paths) names << QFileInfo(QDir::cleanPath(path)).fileName();
  return names.join(" → ");
}

void add_recent_entry(const QStringList& paths) {
  QStringList absolute;
  for (const QString& path : paths) absolute << QFileInfo(path).absoluteFilePath();
  QList<QStringList> entries = recent_entries();
  entries.removeAll(absolute);
  entries.prepend(absolute);

  QSettings stored;
  stored.beginWriteArray(setting_key("recent"));
  for (int i = 0; i < std::min<qsizetype>(entries.size(), kRecentEntries); ++i) {
    stored.setArrayIndex(i);
    stored.setValue("paths", entries[i]);
  }
  stored.endArray();
}

void clear_recent_entries() {
  QSettings().remove(setting_key("recent"));
}

void choose_fallback_font() {
  if (QApplication::font().family() == "Sans Serif" && QFontDatabase::hasFamily("Inter")) {
    QApplication::setFont(QFont("Inter", 10));
  }
}

void apply_appearance(Appearance appearance) {
  if (appearance == Appearance::light) {
    QApplication::setPalette(palette_on(0xf7f7f8, 0xffffff, 0xf2f2f4));
  } else if (appearance == Appearance::dark) {
    QApplication::setPalette(palette_on(0x26282c, 0x1c1e21, 0x35383d));
  } else {
    QApplication::setPalette({});  // It sets no role, so every colour is the system's again.
  }
}

}  // namespace ads
