#include "core/formats/published_set.h"

#include <cmath>

#include "core/base/files.h"
#include "core/formats/pascal_set.h"
#include "core/formats/spair_set.h"
#include "core/formats/willow_folder.h"

namespace ads {

std::vector<QDir> folder_and_subfolders(const QString& folder) {
  const QDir top(folder);
  std::vector<QDir> folders{top};
  for (const QString& name : top.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
    folders.emplace_back(top.filePath(name));
  }
  return folders;
}

bool holds_published_set(const QString& folder) {
  return !read_willow_folder(folder).rows.empty() || !find_spair_layout(folder, {}).isEmpty() ||
         read_pascal_folder(folder, {});
}

Error no_such_split(const QString& folder, const QString& split, const QStringList& present) {
  if (present.isEmpty()) return cannot_read(folder, "it has annotations, but no list of pairs");
  return cannot_read(folder,
                     QString("it has no split “%1”, only %2").arg(split, present.join(", ")));
}

std::optional<cv::Rect2d> box_from_corners(const std::vector<double>& corners) {
  if (corners.size() != 4) return std::nullopt;
  const cv::Rect2d box(corners[0] - 1, corners[1] - 1, corners[2] - corners[0],
                       corners[3] - corners[1]);
  if (box.empty() || !std::isfinite(box.area())) return std::nullopt;
  return box;
}

}  // namespace ads
