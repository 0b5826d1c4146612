#include "core/formats/willow_folder.h"

#include <algorithm>
#include <cmath>

#include <QDir>

#include "core/base/files.h"
#include "core/formats/matlab_file.h"

namespace ads {
namespace {

// The folder may be a class itself, the data set, or what it was unpacked into.
constexpr int kDeepestClass = 3;

std::vector<Point> read_keypoints(const QString& path) {
  const cv::Mat1d values = read_matlab_matrix(path, "pts_coord");
  if (values.rows != 2) throw cannot_read(path, "its pts_coord is not a 2×N matrix");
  std::vector<Point> points;
  points.reserve(values.cols);
  for (int i = 0; i < values.cols; ++i) {
    const Point p(values(0, i), values(1, i));
    const bool missing = !std::isfinite(p.x + p.y) || p.x == -1 || p.y == -1;
    points.push_back(missing ? Point(std::nan(""), std::nan("")) : p - Point(1, 1));
  }
  return points;
}

// A deleted image keeps its rows, which then report it; so the others keep their numbers.
QString image_beside(const QFileInfo& keypoints) {
  const QString stem = keypoints.dir().filePath(keypoints.completeBaseName());
  for (const char* suffix : {".png", ".jpg", ".jpeg", ".PNG", ".JPG"}) {
    if (QFileInfo::exists(stem + suffix)) return stem + suffix;
  }
  return {};
}

void add_classes(const QDir& root, const QDir& folder, int depth, std::vector<PairRow>& rows) {
  const QFileInfoList files = folder.entryInfoList({"*.mat"}, QDir::Files, QDir::Name);
  if (std::ranges::any_of(files, [](const QFileInfo& f) { return !image_beside(f).isEmpty(); })) {
    if (rows.size() + files.size() * (files.size() - 1) > kMaxListRows) {
      throw cannot_read(root.path(), QString("it makes over %1 pairs").arg(kMaxListRows));
    }
    std::vector<std::pair<QString, std::vector<Point>>> images;
    for (const QFileInfo& file : files) {
      QString image = image_beside(file);
      if (image.isEmpty()) image = folder.filePath(file.completeBaseName() + ".png");
      images.emplace_back(root.relativeFilePath(image), read_keypoints(file.filePath()));
    }
    for (const auto& [source, source_points] : images) {
      for (const auto& [target, target_points] : images) {
        if (source == target) continue;
        rows.push_back({source, target, {}, folder.dirName(), false, source_points, target_points});
      }
    }
  }
  if (depth == kDeepestClass) return;
  for (const QString& name : folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
    add_classes(root, QDir(folder.filePath(name)), depth + 1, rows);
  }
}

}  // namespace

PairList read_willow_folder(const QString& folder) {
  const QDir root(QDir(folder).absolutePath());
  PairList list;
  list.truth = Truth::keypoints;
  add_classes(root, root, 0, list.rows);
  return list;
}

}  // namespace ads
