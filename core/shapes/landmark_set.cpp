#include "core/shapes/landmark_set.h"

#include <numeric>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/lists/tps_images.h"

namespace ads {
namespace {

constexpr auto kLandmarkFormat = "ads-landmarks";
constexpr int kLandmarkVersion = 1;

QJsonValue place_json(Point p) {
  return std::isnan(p.x) ? QJsonValue() : QJsonArray{p.x, p.y};
}

// Reads the file's values, and throws where one is not what it must be.
class LandmarkSetReader {
 public:
  explicit LandmarkSetReader(QString path) : path_(std::move(path)) {}

  LandmarkSet read() const {
    const QJsonObject json = QJsonDocument::fromJson(read_file(path_)).object();
    require(json["format"] == kLandmarkFormat);
    if (whole(json["version"]) > kLandmarkVersion) {
      throw cannot_read(path_, "it was saved by a later release of ads");
    }
    LandmarkSet set;
    for (const QJsonValue& item : list(json["examples"])) {
      LandmarkExample example{text(item["image"]), {}, text(item["sha256"])};
      for (const QJsonValue& point : list(item["points"])) example.points.push_back(place(point));
      set.examples.push_back(example);
      require(example.points.size() == set.count());
    }
    for (const QJsonValue& count : list(json["curves"])) set.curves.push_back(whole(count));
    require(std::reduce(set.curves.begin(), set.curves.end()) <= set.count());
    for (const QJsonValue& item : list(json["scales"])) {
      require(item["scale"].toDouble() > 0);
      set.scales[text(item["image"])] = item["scale"].toDouble();
    }
    for (const QJsonValue& item : list(json["corrections"])) {
      set.corrections.push_back({text(item["image"]), text(item["sha256"]), whole(item["index"]),
                                 whole(item["count"]), place(item["place"])});
      require(set.corrections.back().index < set.corrections.back().count);
    }
    return set;
  }

 private:
  void require(bool holds) const {
    if (!holds) throw cannot_read(path_, "it is damaged. Restore it, or move it away");
  }
  std::vector<QJsonValue> list(const QJsonValue& value) const {
    require(value.isArray());
    const QJsonArray array = value.toArray();
    return {array.begin(), array.end()};
  }
  QString text(const QJsonValue& value) const {
    require(value.isString());
    return value.toString();
  }
  size_t whole(const QJsonValue& value) const {
    require(value.toInt(-1) >= 0);
    return value.toInt();
  }
  Point place(const QJsonValue& value) const {
    if (value.isNull()) return {NAN, NAN};
    require(list(value).size() == 2 && value[0].isDouble() && value[1].isDouble());
    return {value[0].toDouble(), value[1].toDouble()};
  }

  QString path_;
};

std::vector<size_t> curve_sizes(const TpsRecord& record) {
  std::vector<size_t> sizes(record.curves.size());
  std::ranges::transform(record.curves, sizes.begin(), &std::vector<Point>::size);
  return sizes;
}

}  // namespace

void LandmarkSet::correct(const LandmarkCorrection& correction) {
  const auto key = [](const LandmarkCorrection& c) { return std::tie(c.image, c.index, c.count); };
  std::erase_if(corrections, [&](const auto& earlier) { return key(earlier) == key(correction); });
  corrections.push_back(correction);
}

std::optional<double> LandmarkSet::scale_of(const QString& image) const {
  if (const auto own = scales.find(image); own != scales.end()) return own->second;
  const auto differs = [&](const auto& entry) { return entry.second != scales.begin()->second; };
  if (scales.empty() || std::ranges::any_of(scales, differs)) return std::nullopt;
  return scales.begin()->second;
}

QString landmark_set_path(const QString& folder) {
  return QDir(folder).filePath("ads-landmarks.json");
}

LandmarkSet read_landmark_set(const QString& folder) {
  const QString path = landmark_set_path(folder);
  return QFileInfo::exists(path) ? LandmarkSetReader(path).read() : LandmarkSet();
}

void write_landmark_set(const QString& folder, const LandmarkSet& set) {
  QJsonArray examples;
  for (const auto& [image, points, hash] : set.examples) {
    QJsonArray places;
    for (const Point& p : points) places << place_json(p);
    examples << QJsonObject{{"image", image}, {"sha256", hash}, {"points", places}};
  }
  QJsonArray curves;
  for (const size_t count : set.curves) curves << static_cast<int>(count);
  QJsonArray scales;
  for (const auto& [image, scale] : set.scales) {
    scales << QJsonObject{{"image", image}, {"scale", scale}};
  }
  QJsonArray corrections;
  for (const LandmarkCorrection& c : set.corrections) {
    corrections << QJsonObject{{"image", c.image},
                               {"sha256", c.sha256},
                               {"index", static_cast<int>(c.index)},
                               {"count", static_cast<int>(c.count)},
                               {"place", place_json(c.place)}};
  }
  write_file(landmark_set_path(folder), QJsonDocument({{"format", kLandmarkFormat},
                                                       {"version", kLandmarkVersion},
                                                       {"examples", examples},
                                                       {"curves", curves},
                                                       {"scales", scales},
                                                       {"corrections", corrections}})
                                            .toJson());
}

LandmarkSet with_tps_examples(LandmarkSet set, const QString& tps_file, const QString& folder) {
  std::vector<TpsRecord> records = read_tps_file(tps_file);
  for (TpsRecord& record : records) {
    for (const auto& curve : record.curves) {
      record.landmarks.insert(record.landmarks.end(), curve.begin(), curve.end());
    }
  }
  const std::vector<LandmarkedImage> images = find_tps_images(records, tps_file, folder);
  const QDir root(QDir(folder).absolutePath());
  const QDir beside = QFileInfo(tps_file).absoluteDir();

  set = {.corrections = set.corrections};
  for (size_t i = 0; i < records.size(); ++i) {
    const TpsRecord& record = records[i];
    const auto fault = [&](const QString& cause) {
      return cannot_read(tps_file, QString("line %1: ").arg(record.line) + cause);
    };
    LandmarkedImage image = images[i];
    if (!root.exists(image.path)) {
      image = find_tps_images({record}, tps_file, beside.path()).front();
      image.path = beside.filePath(image.path);
    }
    const QString name = root.relativeFilePath(root.filePath(image.path));
    if (record.scale) set.scales[name] = *record.scale;
    // A file starts with an empty record for each image, and may be only partly filled in.
    if (std::ranges::all_of(record.landmarks, [](Point p) { return std::isnan(p.x); })) continue;
    if (!root.exists(name)) {
      throw fault(
          QString("“%1” is neither in “%2” nor beside this file").arg(images[i].path, folder));
    }
    check_image(root.filePath(name));
    if (set.examples.empty()) set.curves = curve_sizes(record);
    set.examples.push_back({name, image.landmarks});
    if (image.landmarks.size() != set.count() || curve_sizes(record) != set.curves) {
      throw fault(
          "the record has other numbers of landmarks or curve points than the first. "
          "Write a missing one as -1 -1");
    }
  }
  if (set.examples.empty()) throw cannot_read(tps_file, "no record has any landmarks");
  return set;
}

}  // namespace ads
