#include "core/analysis/atlas/landmark_set.h"

#include <cfloat>
#include <numeric>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/files.h"
#include "core/store/json_fields.h"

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

QJsonObject pointed_json(const PointedObject& object) {
  const auto& [box, clicks] = object.prompt;
  QJsonArray points;
  for (const Click& click : clicks) points << place_json(click.at);
  return {{"image", object.image},
          {"sha256", object.sha256},
          {"box", box ? QJsonArray{box->x, box->y, box->width, box->height} : QJsonValue()},
          {"points", points}};
}

PointedObject read_pointed(const Field& item) {
  PointedObject object{item["image"].text(), item["sha256"].text(), {}};
  for (const Point& p : item["points"].points()) object.prompt.clicks.push_back({p});
  if (!item["box"].absent()) {
    const std::vector<Field> v = item["box"].items(4);
    object.prompt.box = {v[0].number(), v[1].number(), v[2].number(1), v[3].number(1)};
  }
  if (object.prompt.empty()) throw item.invalid();
  return object;
}

size_t read_count(const Field& field) {
  const double count = field.number(0);
  if (count != std::floor(count)) throw field.invalid();
  return static_cast<size_t>(count);
}

Point read_place(const Field& field) {
  if (field.absent()) return {NAN, NAN};
  const std::vector<Field> xy = field.items(2);
  return {xy[0].number(-DBL_MAX, DBL_MAX), xy[1].number(-DBL_MAX, DBL_MAX)};
}

// In version 1, only the examples that came from a TPS file have no checksum.
LandmarkExample read_example(const Field& item, bool of_version_1) {
  LandmarkExample example{item["image"].text(), {}, item["sha256"].text()};
  example.imported = of_version_1 ? example.sha256.isEmpty() : item["imported"].flag();
  for (const Field& point : item["points"].items()) example.points.push_back(read_place(point));
  return example;
}

std::vector<LandmarkCorrection> read_landmark_corrections(const Field& items) {
  std::vector<LandmarkCorrection> all;
  for (const Field& item : items.items()) {
    all.push_back({item["image"].text(), item["sha256"].text(), read_count(item["index"]),
                   read_count(item["count"]), read_place(item["place"])});
    if (all.back().index >= all.back().count) throw item.invalid();
  }
  return all;
}

// Version 1 has scales in place of labels, and no earlier schemes.
LandmarkSet parse_landmark_set(const Field& root) {
  if (root["format"].text() != kLandmarkFormat) throw root["format"].invalid();
  const bool first = read_count(root["version"]) < 2;
  LandmarkSet set{.corrections = read_landmark_corrections(root["corrections"])};
  for (const Field& item : root["examples"].items()) {
    set.examples.push_back(read_example(item, first));
    if (set.examples.back().points.size() != set.count()) throw item.invalid();
  }
  for (const Field& count : root["curves"].items()) set.curves.push_back(read_count(count));
  if (std::reduce(set.curves.begin(), set.curves.end()) > set.count())
    throw root["curves"].invalid();
  for (const Field& item : root[first ? "scales" : "labels"].items()) {
    ImageLabel& label = set.labels.emplace_back(ImageLabel{item["image"].text()});
    if (first || !item["scale"].absent()) label.scale = item["scale"].number(DBL_MIN, DBL_MAX);
    if (first) continue;
    label.sha256 = item["sha256"].text();
    label.id = item["id"].text();
  }
  for (const Field& item : first ? std::vector<Field>() : root["earlier"].items())
    set.earlier.push_back(
        {read_example(item["example"], false), read_landmark_corrections(item["corrections"])});
  if (!root["object"].absent()) set.object = read_pointed(root["object"]);
  return set;
}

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
  *this = {.corrections = corrections, .earlier = earlier, .object = object};
}

QString landmark_set_path(const QString& folder) {
  return QDir(folder).filePath("ads-landmarks.json");
}

LandmarkSet read_landmark_set(const QString& folder) {
  const QString path = landmark_set_path(folder);
  if (!QFileInfo::exists(path)) return {};
  const QJsonObject json = QJsonDocument::fromJson(read_file(path)).object();
  if (json["version"].toDouble() > kLandmarkVersion)
    throw cannot_read(path, "it was saved by a later release of ads");
  LandmarkSet set;
  try {
    set = parse_landmark_set(Field(json));
  } catch (const Error&) {
    throw cannot_read(path, "it is damaged. Restore it, or move it away");
  }
  const auto untied = std::ranges::find(set.examples, QString(), &LandmarkExample::sha256);
  if (untied != set.examples.end()) {
    set.warnings << QString(
                        "“%1” has no checksum for the example “%2”, which is taken to be the "
                        "image that has that name now.")
                        .arg(path, untied->image);
  }
  return set;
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
  QJsonObject json{{"format", kLandmarkFormat}, {"version", kLandmarkVersion},
                   {"examples", examples},      {"curves", curves},
                   {"labels", labels},          {"corrections", corrections_json(set.corrections)},
                   {"earlier", earlier}};
  if (set.object) json["object"] = pointed_json(*set.object);
  write_file(landmark_set_path(folder), QJsonDocument(json).toJson());
}

}  // namespace ads
