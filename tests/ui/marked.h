#pragma once

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/ui/rig.h"

namespace ads::test {

// Writes Rig::picture() with a spot on the teapot at each of `spots`, and gives its path.
inline QString marked_file(const Rig& rig, int degrees, const QString& name,
                           const std::vector<std::pair<QRect, QColor>>& spots) {
  QImage picture = Rig::picture(degrees).convertToFormat(QImage::Format_RGB32);
  for (const auto& [box, colour] : spots) QPainter(&picture).fillRect(box, colour);
  QString path = rig.folder.filePath(name);
  make_folder(QFileInfo(path).path());
  write_png(path, picture);
  return path;
}

}  // namespace ads::test
