#include "core/formats/pascal_set.h"

#include <cmath>
#include <map>

#include <QDirIterator>

#include "core/base/files.h"
#include "core/formats/matlab_file.h"
#include "core/formats/pair_table.h"
#include "core/formats/published_set.h"

namespace ads {
namespace {

// Lists number them from 1.
constexpr std::array kVocClasses{"aeroplane",   "bicycle", "bird",  "boat",      "bottle",
                                 "bus",         "car",     "cat",   "chair",     "cow",
                                 "diningtable", "dog",     "horse", "motorbike", "person",
                                 "pottedplant", "sheep",   "sofa",  "train",     "tvmonitor"};

QString voc_class(const QString& category) {
  const size_t index = category.toUInt() - size_t{1};
  return index < kVocClasses.size() ? kVocClasses.at(index) : category;
}

QString pascal_annotation(const PairList& list, const QString& image, const QString& category) {
  const QFileInfo file(list.locate(image));
  return QDir::cleanPath(file.path() + "/../Annotations/" + voc_class(category) + '/' +
                         file.completeBaseName() + ".mat");
}

struct PascalObject {
  std::vector<Point> keypoints;
  std::optional<cv::Rect2d> box;
};

PascalObject read_pascal_object(const QString& path, bool flip) {
  const cv::Mat1d keypoints = read_matlab_matrix(path, "kps");
  if (keypoints.cols != 2) throw cannot_read(path, "its kps is not an N×2 matrix");
  const cv::Mat1d corners = read_matlab_matrix(path, "bbox");
  PascalObject object{{}, box_from_corners({corners.begin(), corners.end()})};
  for (int i = 0; i < keypoints.rows; ++i) {
    const Point p(keypoints(i, 0) - 1, keypoints(i, 1) - 1);
    object.keypoints.push_back(std::isfinite(p.x + p.y) ? p : Point(NAN, NAN));
  }
  if (!flip) return object;
  const cv::Mat1d size = read_matlab_matrix(path, "imsize");
  if (size.total() < 2) throw cannot_read(path, "its imsize is not a height and a width");
  const double last_column = size(1) - 1;
  for (Point& p : object.keypoints) p.x = last_column - p.x;
  if (object.box) object.box->x = last_column - object.box->br().x;
  return object;
}

bool is_pascal_set(const QDir& folder) {
  return folder.exists("JPEGImages") && QDirIterator(folder.filePath("Annotations"), {"*.mat"},
                                                     QDir::Files, QDirIterator::Subdirectories)
                                            .hasNext();
}

// The splits were made by later authors, so their lists are kept in the set or beside it.
std::vector<std::pair<QString, QString>> pascal_lists_by_split(const QDir& set) {
  std::vector<std::pair<QString, QString>> lists;
  for (const QString split : {"test", "val", "trn", "train"}) {
    for (const QDir& folder : {set, QDir(QDir::cleanPath(set.filePath("..")))}) {
      const QStringList names{split + "_pairs.csv", split + "_pairs_pf_pascal.csv"};
      for (const QString& name : folder.entryList(names, QDir::Files, QDir::Name)) {
        lists.emplace_back(split == "train" ? "trn" : split, folder.filePath(name));
      }
    }
  }
  if (set.exists("parsePascalVOC.mat"))
    lists.emplace_back("all", set.filePath("parsePascalVOC.mat"));
  return lists;
}

std::vector<PairRow> all_pascal_pairs(const QString& path) {
  std::vector<PairRow> rows;
  for (int number = 1; const TextTable& pairs : read_matlab_tables(path, "PascalVOC", "pair")) {
    for (const QStringList& names : pairs) {
      if (names.size() < 2) throw cannot_read(path, "a pair in it does not name two images");
      rows.push_back({names[0] + ".jpg", names[1] + ".jpg", {}, QString::number(number)});
    }
    ++number;
  }
  if (rows.empty()) throw cannot_read(path, "it names no pairs");
  return rows;
}

PairList read_pascal_list(const QDir& set, const QString& path) {
  PairList list;
  if (path.endsWith(".mat")) {
    list.rows = all_pascal_pairs(path);
  } else {
    list = read_pair_table(path);
  }
  // Lists spell the set's folder in several ways, and people rename it.
  for (PairRow& row : list.rows) {
    row.source = "JPEGImages/" + row.source.section('/', -1);
    row.target = "JPEGImages/" + row.target.section('/', -1);
  }
  list.root = set.path();
  add_pascal_truth(list);
  list.title += ", " + QFileInfo(path).fileName();
  return list;
}

}  // namespace

std::optional<PairList> read_pascal_folder(const QString& folder, const QString& split) {
  for (const QDir& set : folder_and_subfolders(folder)) {
    if (!is_pascal_set(set)) continue;
    QStringList present;
    for (const auto& [name, path] : pascal_lists_by_split(set)) {
      if (split.isEmpty() || split == name) return read_pascal_list(set, path);
      if (!present.contains(name)) present << name;
    }
    throw no_such_split(folder, split, present);
  }
  return std::nullopt;
}

bool lies_in_pascal_set(const PairList& list) {
  return QFileInfo::exists(pascal_annotation(list, list.rows[0].source, list.rows[0].category));
}

void add_pascal_truth(PairList& list) {
  std::map<std::pair<QString, bool>, PascalObject> objects;
  for (PairRow& row : list.rows) {
    const auto object_in = [&](const QString& image) -> const PascalObject& {
      const std::pair key(pascal_annotation(list, image, row.category), row.flip);
      if (!objects.contains(key)) objects[key] = read_pascal_object(key.first, row.flip);
      return objects[key];
    };
    const PascalObject& source = object_in(row.source);
    const PascalObject& target = object_in(row.target);
    row.category = voc_class(row.category);
    row.source_points = source.keypoints;
    row.target_points = target.keypoints;
    row.true_source_box = source.box;
    row.true_target_box = target.box;
  }
  list.title = "PF-PASCAL";
  list.truth = Truth::keypoints;
  list.pck_length = PckLength::image;
}

}  // namespace ads
