#include "core/training/keypoint_photos.h"

#include <cmath>
#include <set>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/files.h"

namespace ads {
namespace {

KeypointPhoto read_keypoint_photo(const QString& folder, const QString& category,
                                  const QString& name) {
  const auto file = [&](const char* kind, const char* suffix) {
    return QStringList{folder, kind, category, name + suffix}.join('/');
  };
  const QString path = file("ImageAnnotation", ".json");
  const QJsonDocument json = QJsonDocument::fromJson(read_file(path));
  const auto corner = [&](int i) {
    return Point(json["bndbox"][i].toDouble(), json["bndbox"][i + 1].toDouble());
  };
  KeypointPhoto photo{file("JPEGImages", ".jpg"), file("Segmentation", ".png"), category,
                      {corner(0), corner(2)},     json["azimuth_id"].toInt(),   {}};
  const QJsonObject keypoints = json["kps"].toObject();
  if (photo.box.empty() || keypoints.isEmpty())
    throw cannot_read(path, "it lacks a box or keypoints");
  for (int i = 0; i < keypoints.size(); ++i) {
    const QJsonValue point = keypoints[QString::number(i)];
    photo.keypoints.emplace_back(point[0].toDouble(NAN), point[1].toDouble(NAN));
  }
  return photo;
}

}  // namespace

std::vector<KeypointPhoto> spair_training_photos(const QString& folder) {
  // Each line is NUMBER-SOURCE-TARGET:CLASS.
  const QString layout = folder + "/Layout/large/trn.txt";
  std::set<std::pair<QString, QString>> names;
  for (const QString& line : QString::fromUtf8(read_file(layout)).simplified().split(' ')) {
    const QStringList parts = line.section(':', 0, 0).split('-');
    if (parts.size() != 3) throw cannot_read(layout, "“" + line + "” does not name a pair");
    for (const int i : {1, 2}) names.emplace(line.section(':', 1), parts[i]);
  }
  std::vector<KeypointPhoto> photos;
  photos.reserve(names.size());
  for (const auto& [category, name] : names)
    photos.push_back(read_keypoint_photo(folder, category, name));
  return photos;
}

}  // namespace ads
