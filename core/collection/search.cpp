#include "core/collection/search.h"

#include <cmath>
#include <numbers>

#include <QDirIterator>

#include "core/base/files.h"
#include "core/image/image_file.h"

namespace ads {

QStringList images_under(const QString& folder, const QStringList& also) {
  const QDir root(folder);
  if (!root.exists()) throw cannot_read(folder, "there is no such folder");
  QStringList paths;
  QDirIterator files(folder, image_name_filters() + also, QDir::Files,
                     QDirIterator::Subdirectories);
  while (files.hasNext()) {
    paths << root.relativeFilePath(files.nextFileInfo().absoluteFilePath());
    if (std::cmp_greater(paths.size(), kMaxListRows)) {
      throw cannot_read(folder, QString("it holds over %1 images").arg(kMaxListRows));
    }
  }
  paths.sort();
  return paths;
}

PairList search_list(const QString& query, const QString& folder) {
  const QFileInfo query_file(query);
  // A phone's photographs cannot be read, but their rows then say so.
  QStringList paths = images_under(folder, {"*.heic", "*.heif"});
  paths.removeIf([&](const QString& path) { return QFileInfo(QDir(folder), path) == query_file; });
  if (paths.isEmpty()) throw cannot_read(folder, "it holds no images to compare with");

  PairList list{.origin = folder, .root = folder, .rows = {}};
  const QString source = query_file.absoluteFilePath();
  for (const QString& path : paths) {
    list.rows.push_back({.source = source, .target = path, .category = path.section('/', -2, -2)});
  }
  return list;
}

std::optional<double> distance(const Measures& measures, Difference by) {
  if (by == Difference::shape) return measures.d;
  if (by == Difference::appearance) return measures.a;
  const Pose& p = measures.pose;
  return cv::norm(cv::Vec6d(std::log(p.sx), std::log(p.sy), p.shear,
                            p.theta * std::numbers::pi / 180, 2 * p.t, p.mirrored ? 1 : 0));
}

bool ranks_before(const PairResult& a, const PairResult& b, Difference by, Convention convention) {
  const auto key = [&](const PairResult& result) {
    return std::tuple(!result.ok, !result.reliable,
                      distance(result.measures[convention], by).value_or(HUGE_VAL));
  };
  return key(a) < key(b);
}

}  // namespace ads
