#include "core/formats/named_points.h"

#include <algorithm>
#include <set>

#include <QHash>

#include "core/base/files.h"
#include "core/formats/number_reader.h"

namespace ads {
namespace {

template <typename Named>
QHash<QString, size_t> places_of_names(const std::vector<NamedPoints>& specimens,
                                       Named NamedPoints::* member) {
  QStringList names;
  for (const NamedPoints& specimen : specimens) {
    std::set<QString> own;
    for (const auto& [name, points] : specimen.*member) {
      if (!own.insert(name).second) {
        throw cannot_read(specimen.record.file,
                          QString("line %1: the specimen that starts here has “%2” twice")
                              .arg(QString::number(specimen.record.line), name));
      }
      names << name;
    }
  }
  names.removeDuplicates();
  const auto number = [](const QString& name) { return number_in(name); };
  if (std::ranges::all_of(names, [&](const QString& name) { return number(name).has_value(); }))
    std::ranges::stable_sort(names, {}, number);
  QHash<QString, size_t> places;
  for (const QString& name : names) places.insert(name, places.size());
  return places;
}

}  // namespace

std::vector<TpsRecord> matched_by_name(const std::vector<NamedPoints>& specimens) {
  const Point missing(NAN, NAN);
  const auto landmarks = places_of_names(specimens, &NamedPoints::landmarks);
  const auto curves = places_of_names(specimens, &NamedPoints::curves);
  size_t curve_length = 0;
  for (const NamedPoints& specimen : specimens) {
    if (!specimen.curves.empty()) curve_length = specimen.curves.front().second.size();
  }
  std::vector<TpsRecord> records;
  for (const NamedPoints& specimen : specimens) {
    if (specimen.counted && std::ssize(specimen.landmarks) != landmarks.size()) {
      throw cannot_read(
          specimen.record.file,
          QString("line %1: the specimen that starts here has %2 of the %3 landmarks. Write a "
                  "missing one as NA, or name them in a column “landmark”")
              .arg(specimen.record.line)
              .arg(specimen.landmarks.size())
              .arg(landmarks.size()));
    }
    TpsRecord& record = records.emplace_back(specimen.record);
    record.y_down = true;
    record.landmarks.assign(landmarks.size(), missing);
    record.curves.assign(curves.size(), std::vector(curve_length, missing));
    for (const auto& [name, p] : specimen.landmarks)
      record.landmarks[landmarks[name]] = point_or_missing(p);
    for (const auto& [name, points] : specimen.curves) record.curves[curves[name]] = points;
  }
  return records;
}

}  // namespace ads
