#pragma once

#include <optional>

#include <QStringList>

#include "core/base/side.h"
#include "core/image/image.h"
#include "core/image/mask.h"

namespace ads {

struct Input {
  QString name;  // The path as given, or a label for a picture that has no file.
  Image image;
};

// What is compared.
struct Inputs {
  Input source;
  Input target;
  QString mask_path = {};
  std::optional<Mask> source_mask = {};  // From that file, or given as pixels.
  QStringList warnings = {};             // On what the files left open, and how they were read.
  std::optional<Mask> target_mask = {};
  BySide<bool> automatic = {};  // See MaskSpec.
};

}  // namespace ads
