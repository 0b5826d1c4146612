#pragma once

#include <QString>

namespace ads {

constexpr int kSettingsVersion = 1;

// Each version has a group of its own, so that two versions of ads never misread each other.
inline QString setting_key(const char* name) {
  return QString("v%1/%2").arg(kSettingsVersion).arg(name);
}

}  // namespace ads
