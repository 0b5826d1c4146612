#pragma once

#include <QStringList>

#include "core/figure/overlays.h"

namespace ads {

enum class Appearance { system, light, dark };

// What is remembered from one run to the next. Nothing here changes a number.
struct Settings {
  QByteArray geometry;
  QByteArray docks;
  Overlays overlays;
  bool plots = true;
  bool details = false;
  bool largest = false;
  Appearance appearance = Appearance::system;
};

// The defaults, where the stored settings are damaged or of another version.
Settings load_settings();
void store_settings(const Settings& settings);

// Newest first. An entry is the paths that were opened together.
QList<QStringList> recent_entries();
QString recent_title(const QStringList& paths);
void add_recent_entry(const QStringList& paths);
void clear_recent_entries();

void apply_appearance(Appearance appearance);

// Where the desktop names no font, takes the figures' font in place of Qt's last resort.
void choose_fallback_font();

}  // namespace ads
