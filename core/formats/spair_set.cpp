#include "core/formats/spair_set.h"

#include <map>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include "core/base/files.h"
#include "core/formats/published_set.h"
#include "core/formats/text_lines.h"

namespace ads {
namespace {

// Such as "000002-2008_001546-2008_005078:aeroplane". Windows allows no colon in a file's name, so
// copies that have been there have an underscore, or the character that WSL puts in its place.
constexpr std::array kSpairColons{u':', u'_', u'\uF03A'};

QRegularExpressionMatch spair_pair_name(const QString& line) {
  static const QRegularExpression kName(
      R"(^(?<pair>\d+-(?<source>\w+)-(?<target>\w+))[:_\x{F03A}](?<class>[a-z]+)$)");
  return kName.match(line);
}

// One of the set's JSON files. Its getters throw an Error that names the file and the field.
class SpairAnnotation {
 public:
  explicit SpairAnnotation(const QString& path) : path_(path) {
    QJsonParseError error;
    fields_ = QJsonDocument::fromJson(read_file(path), &error).object();
    if (error.error != QJsonParseError::NoError) {
      throw cannot_read(path, "it is not JSON: " + error.errorString());
    }
  }

  int integer(const QString& key) const {
    if (!fields_[key].isDouble()) throw lacks(key);
    return fields_[key].toInt();
  }

  cv::Rect2d box(const QString& key) const {
    const std::optional<cv::Rect2d> box = box_from_corners(numbers(fields_[key], 4, key));
    if (!box) throw lacks(key);
    return *box;
  }

  // Unlike the boxes, which are PASCAL VOC's, keypoints count from 0.
  std::vector<Point> points(const QString& key) const {
    std::vector<Point> points;
    for (const QJsonValue value : fields_[key].toArray()) points.push_back(point(value, key));
    if (!fields_[key].isArray()) throw lacks(key);
    return points;
  }

  // By their number within the class, without those that are hidden.
  std::map<int, Point> numbered_points(const QString& key) const {
    const QJsonObject all = fields_[key].toObject();
    if (all.isEmpty()) throw lacks(key);
    std::map<int, Point> points;
    for (auto entry = all.begin(); entry != all.end(); ++entry) {
      if (!entry->isNull()) points[entry.key().toInt()] = point(*entry, key);
    }
    return points;
  }

 private:
  Error lacks(const QString& key) const {
    return cannot_read(path_, QString("its “%1” is missing, or not as SPair-71k has it").arg(key));
  }

  std::vector<double> numbers(const QJsonValue& array, size_t count, const QString& key) const {
    std::vector<double> values;
    for (const QJsonValue value : array.toArray()) {
      if (!value.isDouble()) throw lacks(key);
      values.push_back(value.toDouble());
    }
    if (values.size() != count) throw lacks(key);
    return values;
  }

  Point point(const QJsonValue& array, const QString& key) const {
    const std::vector<double> values = numbers(array, 2, key);
    return {values[0], values[1]};
  }

  QString path_;
  QJsonObject fields_;
};

class SpairReader {
 public:
  SpairReader(const QString& set, QString split) : set_(set), split_(std::move(split)) {}

  PairRow row(const QRegularExpressionMatch& name) {
    const QString category = name.captured("class");
    const QString source = category + '/' + name.captured("source");
    const QString target = category + '/' + name.captured("target");
    PairRow row{.source = "JPEGImages/" + source + ".jpg",
                .target = "JPEGImages/" + target + ".jpg",
                .category = category};
    for (const QChar colon : kSpairColons) {
      const QString path = set_.filePath("PairAnnotation/" + split_ + '/' + name.captured("pair") +
                                         colon + category + ".json");
      if (QFileInfo::exists(path)) return with_pair_truth(std::move(row), SpairAnnotation(path));
    }
    return with_image_truth(std::move(row), object_in(source), object_in(target));
  }

 private:
  struct Object {
    std::map<int, Point> keypoints;
    cv::Rect2d box;
    int azimuth;  // In eighths of a turn.
  };

  static PairRow with_pair_truth(PairRow row, const SpairAnnotation& pair) {
    row.source_points = pair.points("src_kps");
    row.target_points = pair.points("trg_kps");
    row.true_source_box = pair.box("src_bndbox");
    row.true_target_box = pair.box("trg_bndbox");
    row.same_side = pair.integer("viewpoint_variation") == 0;
    return row;
  }

  // A pair's own file only repeats what follows from its images', so copies often leave it out.
  static PairRow with_image_truth(PairRow row, const Object& source, const Object& target) {
    for (const auto& [number, point] : source.keypoints) {
      if (!target.keypoints.contains(number)) continue;
      row.source_points.push_back(point);
      row.target_points.push_back(target.keypoints.at(number));
    }
    row.true_source_box = source.box;
    row.true_target_box = target.box;
    const int eighths = std::abs(source.azimuth % 8 - target.azimuth % 8);
    row.same_side = std::min(eighths, 8 - eighths) <= 1;
    return row;
  }

  const Object& object_in(const QString& image) {
    if (!objects_.contains(image)) {
      const SpairAnnotation file(set_.filePath("ImageAnnotation/" + image + ".json"));
      objects_[image] = {file.numbered_points("kps"), file.box("bndbox"),
                         file.integer("azimuth_id")};
    }
    return objects_[image];
  }

  QDir set_;
  QString split_;
  std::map<QString, Object> objects_;
};

bool has_spair_annotations(const QDir& folder) {
  return folder.exists("ImageAnnotation") || folder.exists("PairAnnotation");
}

QString spair_set_around(const QString& layout) {
  for (const char* up : {"/.", "/..", "/../.."}) {
    const QString folder = QDir::cleanPath(QFileInfo(layout).path() + up);
    if (has_spair_annotations(folder)) return folder;
  }
  throw cannot_read(layout,
                    "it names pairs of SPair-71k, but lies outside that set's folder. Move it into "
                    "the set's Layout/large, or give the set's folder with --root");
}

}  // namespace

QString find_spair_layout(const QString& folder, const QString& split) {
  for (const QDir& set : folder_and_subfolders(folder)) {
    if (!set.exists("Layout") || !has_spair_annotations(set)) continue;
    QStringList present;
    for (const QString name : {"test", "val", "trn"}) {
      for (const QString size : {"large", "small"}) {
        const QString whole = size + '/' + name;
        const QString layout = set.filePath("Layout/" + whole + ".txt");
        if (!QFileInfo::exists(layout)) continue;
        if (QStringList{{}, name, size, whole}.contains(split)) return layout;
        present << whole;
      }
    }
    throw no_such_split(folder, split, present);
  }
  return {};
}

bool is_spair_layout(const QString& path) {
  return spair_pair_name(first_line(path)).hasMatch();
}

PairList read_spair_layout(const QString& layout, const QString& root) {
  const QFileInfo file(layout);
  PairList list;
  list.root = has_spair_annotations(root) && !root.isEmpty() ? root : spair_set_around(layout);
  list.title = "SPair-71k, " + file.absoluteDir().dirName() + '/' + file.completeBaseName();
  list.truth = Truth::keypoints;
  list.pck_length = PckLength::object;
  SpairReader reader(list.root, file.completeBaseName());
  const QStringList lines = read_lines(layout);
  for (qsizetype i = 0; i < lines.size(); ++i) {
    if (lines[i].isEmpty()) continue;
    const QRegularExpressionMatch name = spair_pair_name(lines[i]);
    if (!name.hasMatch()) {
      throw cannot_read(layout, QString("line %1: “%2” is not a pair's name, such as "
                                        "000001-2008_000585-2008_002221:aeroplane")
                                    .arg(QString::number(i + 1), lines[i].left(60)));
    }
    if (list.rows.size() == kMaxListRows) {
      throw cannot_read(layout, QString("it has over %1 pairs").arg(kMaxListRows));
    }
    list.rows.push_back(reader.row(name));
  }
  if (list.rows.empty()) throw cannot_read(layout, "it names no pairs");
  return list;
}

}  // namespace ads
