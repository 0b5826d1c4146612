#include "core/lists/willow_folder.h"

#include <memory>

#include <QDir>

#include <matio.h>

#include "core/base/files.h"

namespace ads {
namespace {

// The folder may be a class itself, the data set, or what it was unpacked into.
constexpr int kDeepestClass = 3;

std::vector<Point> read_keypoints(const QString& path) {
  const std::unique_ptr<mat_t, decltype(&Mat_Close)> file(
      Mat_Open(QFile::encodeName(path).constData(), MAT_ACC_RDONLY), Mat_Close);
  if (!file) throw cannot_read(path, "it is not a MATLAB file");
  const std::unique_ptr<matvar_t, decltype(&Mat_VarFree)> array(
      Mat_VarRead(file.get(), "pts_coord"), Mat_VarFree);
  if (!array || array->data == nullptr || array->rank != 2 || array->dims[0] != 2 ||
      array->class_type != MAT_C_DOUBLE || array->isComplex != 0) {
    throw cannot_read(path, "it holds no 2×N array of numbers named pts_coord");
  }
  const auto* values = static_cast<const double*>(array->data);
  std::vector<Point> points;
  points.reserve(array->dims[1]);
  for (size_t i = 0; i < array->dims[1]; ++i) {
    const Point p(values[2 * i], values[2 * i + 1]);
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
  if (list.rows.empty()) {
    throw cannot_read(folder,
                      "it is not a PF-WILLOW folder, which has a .mat file of keypoints beside "
                      "each image. For other images, open a list with the header “source,target”");
  }
  return list;
}

}  // namespace ads
