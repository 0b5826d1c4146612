#include "core/shapes/landmark_set.h"

#include <numeric>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/files.h"

namespace ads {
namespace {

constexpr auto kLandmarkFormat = "ads-landmarks";
constexpr int kLandmarkVersion = 1;

QJsonValue place_json(Point p) {
  return std::isnan(p.x) ? QJsonValue() : QJsonArray{p.x, p.y};
}

QJsonObject example_json(const LandmarkExample& example) {
  QJsonArray places;
  for (const Point& p : example.points) places << place_json(p);
  QJsonObject json{{"image", example.image}, {"sha256", example.sha256}, {"points", places}};
  if (example.imported) json["imported"] = true;
  return json;
}

QJsonArray corrections_json(const std::vector<LandmarkCorrection>& corrections) {
  QJsonArray json;
  for (const LandmarkCorrection& c : corrections) {
    json << QJsonObject{{"image", c.image},
                        {"sha256", c.sha256},
                        {"index", static_cast<int>(c.index)},
                        {"count", static_cast<int>(c.count)},
                        {"place", place_json(c.place)}};
  }
  return json;
}

QJsonObject label_json(const ImageLabel& label, const QString& key, const QJsonValue& value) {
  QJsonObject json{{"image", label.image}, {key, value}};
  if (!label.sha256.isEmpty()) json["sha256"] = label.sha256;
  return json;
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
      set.examples.push_back(example(item));
      require(set.examples.back().points.size() == set.count());
    }
    for (const QJsonValue& count : list(json["curves"])) set.curves.push_back(whole(count));
    require(std::reduce(set.curves.begin(), set.curves.end()) <= set.count());
    for (const QJsonValue& item : list(json["scales"])) {
      require(item["scale"].toDouble() > 0);
      set.labels.push_back(
          {text(item["image"]), item["sha256"].toString(), item["scale"].toDouble()});
    }
    for (const QJsonValue& item : optional_list(json["ids"])) {
      set.labels.push_back({text(item["image"]), item["sha256"].toString(), {}, text(item["id"])});
    }
    set.corrections = corrections(json["corrections"]);
    for (const QJsonValue& item : optional_list(json["earlier"])) {
      set.earlier.push_back({example(item["example"]), corrections(item["corrections"])});
    }
    return set;
  }

 private:
  LandmarkExample example(const QJsonValue& item) const {
    LandmarkExample example{text(item["image"]), {}, text(item["sha256"])};
    // Only a TPS file gives an example without a checksum.
    example.imported = item["imported"].toBool(example.sha256.isEmpty());
    for (const QJsonValue& point : list(item["points"])) example.points.push_back(place(point));
    return example;
  }
  std::vector<LandmarkCorrection> corrections(const QJsonValue& items) const {
    std::vector<LandmarkCorrection> all;
    for (const QJsonValue& item : list(items)) {
      all.push_back({text(item["image"]), text(item["sha256"]), whole(item["index"]),
                     whole(item["count"]), place(item["place"])});
      require(all.back().index < all.back().count);
    }
    return all;
  }
  std::vector<QJsonValue> optional_list(const QJsonValue& value) const {
    return value.isUndefined() ? std::vector<QJsonValue>() : list(value);
  }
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

}  // namespace

void LandmarkSet::correct(const LandmarkCorrection& correction) {
  const auto key = [](const LandmarkCorrection& c) {
    return std::tie(c.image, c.sha256, c.index, c.count);
  };
  std::erase_if(corrections, [&](const auto& other) { return key(other) == key(correction); });
  corrections.push_back(correction);
}

std::optional<double> LandmarkSet::scale_of(const LandmarkExample& example) const {
  for (const ImageLabel& label : labels) {
    if (label.scale && label.image == example.image) return label.scale;
  }
  return std::nullopt;
}

void LandmarkSet::retire_examples() {
  if (!examples.empty() && !corrections.empty()) {
    earlier.push_back({examples.front(), std::exchange(corrections, {})});
  }
  *this = {.corrections = corrections, .earlier = earlier};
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
  for (const LandmarkExample& example : set.examples) examples << example_json(example);
  QJsonArray curves;
  for (const size_t count : set.curves) curves << static_cast<int>(count);
  QJsonArray scales;
  QJsonArray ids;
  for (const ImageLabel& label : set.labels) {
    if (label.scale) scales << label_json(label, "scale", *label.scale);
    if (!label.id.isEmpty()) ids << label_json(label, "id", label.id);
  }
  QJsonArray earlier;
  for (const auto& [example, corrections] : set.earlier) {
    earlier << QJsonObject{{"example", example_json(example)},
                           {"corrections", corrections_json(corrections)}};
  }
  QJsonObject json{{"format", kLandmarkFormat}, {"version", kLandmarkVersion},
                   {"examples", examples},      {"curves", curves},
                   {"scales", scales},          {"corrections", corrections_json(set.corrections)}};
  if (!ids.isEmpty()) json["ids"] = ids;
  if (!earlier.isEmpty()) json["earlier"] = earlier;
  write_file(landmark_set_path(folder), QJsonDocument(json).toJson());
}

}  // namespace ads
