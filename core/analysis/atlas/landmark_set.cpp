#include "core/analysis/atlas/landmark_set.h"

#include <numeric>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/files.h"

namespace ads {
namespace {

constexpr auto kLandmarkFormat = "ads-landmarks";
constexpr int kLandmarkVersion = 2;

QJsonValue place_json(Point p) {
  return std::isnan(p.x) ? QJsonValue() : QJsonArray{p.x, p.y};
}

QJsonObject example_json(const LandmarkExample& example) {
  QJsonArray places;
  for (const Point& p : example.points) places << place_json(p);
  return {{"image", example.image},
          {"sha256", example.sha256},
          {"imported", example.imported},
          {"points", places}};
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

QJsonObject label_json(const ImageLabel& label) {
  return {{"image", label.image},
          {"sha256", label.sha256},
          {"scale", label.scale ? *label.scale : QJsonValue()},
          {"id", label.id}};
}

// Reads the file's values, and throws where one is not what it must be.
class LandmarkSetReader {
 public:
  explicit LandmarkSetReader(QString path) : path_(std::move(path)) {}

  LandmarkSet read() const {
    QJsonObject json = QJsonDocument::fromJson(read_file(path_)).object();
    require(json.value("format") == kLandmarkFormat);
    const size_t version = whole(json.value("version"));
    if (version > kLandmarkVersion) {
      throw cannot_read(path_, "it was saved by a later release of ads");
    }
    if (version < 2) json = from_version_1(json);
    return set_of(json);
  }

 private:
  // Version 1 has no IDs and no earlier schemes. Its scales have no checksums, nor have the
  // examples that came from a TPS file.
  QJsonObject from_version_1(QJsonObject json) const {
    QJsonArray examples;
    for (const QJsonValue& item : list(json.value("examples"))) {
      QJsonObject entry = item.toObject();
      entry["imported"] = text(item["sha256"]).isEmpty();
      examples << entry;
    }
    QJsonArray labels;
    for (const QJsonValue& item : list(json.value("scales"))) {
      labels << label_json({.image = text(item["image"]), .scale = item["scale"].toDouble()});
    }
    json["examples"] = examples;
    json["labels"] = labels;
    json["earlier"] = QJsonArray();
    return json;
  }

  LandmarkSet set_of(const QJsonObject& json) const {
    LandmarkSet set;
    for (const QJsonValue& item : list(json["examples"])) {
      set.examples.push_back(example(item));
      require(set.examples.back().points.size() == set.count());
    }
    for (const QJsonValue& count : list(json["curves"])) set.curves.push_back(whole(count));
    require(std::reduce(set.curves.begin(), set.curves.end()) <= set.count());
    for (const QJsonValue& item : list(json["labels"])) set.labels.push_back(label(item));
    set.corrections = corrections(json["corrections"]);
    for (const QJsonValue& item : list(json["earlier"])) {
      set.earlier.push_back({example(item["example"]), corrections(item["corrections"])});
    }
    const auto untied = std::ranges::find(set.examples, QString(), &LandmarkExample::sha256);
    if (untied != set.examples.end()) {
      set.warnings << QString(
                          "“%1” has no checksum for the example “%2”, which is taken to be the "
                          "image that has that name now.")
                          .arg(path_, untied->image);
    }
    return set;
  }

  LandmarkExample example(const QJsonValue& item) const {
    require(item["imported"].isBool());
    LandmarkExample example{
        text(item["image"]), {}, text(item["sha256"]), item["imported"].toBool()};
    for (const QJsonValue& point : list(item["points"])) example.points.push_back(place(point));
    return example;
  }
  ImageLabel label(const QJsonValue& item) const {
    ImageLabel label{text(item["image"]), text(item["sha256"]), {}, text(item["id"])};
    if (!item["scale"].isNull()) label.scale = item["scale"].toDouble();
    require(label.scale.value_or(1) > 0);
    return label;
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
  QJsonArray labels;
  for (const ImageLabel& label : set.labels) labels << label_json(label);
  QJsonArray earlier;
  for (const auto& [example, corrections] : set.earlier) {
    earlier << QJsonObject{{"example", example_json(example)},
                           {"corrections", corrections_json(corrections)}};
  }
  const QJsonObject json{
      {"format", kLandmarkFormat}, {"version", kLandmarkVersion},
      {"examples", examples},      {"curves", curves},
      {"labels", labels},          {"corrections", corrections_json(set.corrections)},
      {"earlier", earlier}};
  write_file(landmark_set_path(folder), QJsonDocument(json).toJson());
}

}  // namespace ads
