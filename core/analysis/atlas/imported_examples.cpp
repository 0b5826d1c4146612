#include "core/analysis/atlas/imported_examples.h"

#include <QDir>

#include "core/analysis/atlas/landmark_scheme.h"
#include "core/base/files.h"
#include "core/formats/landmark_file.h"
#include "core/formats/tps_images.h"
#include "core/image/image_file.h"

namespace ads {
namespace {

std::vector<size_t> curve_sizes(const std::vector<std::vector<Point>>& curves) {
  std::vector<size_t> sizes(curves.size());
  std::ranges::transform(curves, sizes.begin(), &std::vector<Point>::size);
  return sizes;
}

// Makes curves of the outlines, and puts every curve's points after the landmarks. Gives the reason
// where outlines cannot be carried.
QString join_tps_points(std::vector<TpsRecord>& records) {
  QString fault;
  const TpsRecord* first = nullptr;
  for (const TpsRecord& record : records) {
    if (record.chain_coded) fault = "its outlines are chain codes, not points";
    if (is_blank(record)) continue;
    if (first == nullptr) first = &record;
    if (curve_sizes(record.outlines) != curve_sizes(first->outlines)) {
      fault = "its outlines differ in their numbers of points. Resample them as curves";
    }
  }
  for (TpsRecord& record : records) {
    if (fault.isEmpty()) {
      record.curves.insert(record.curves.end(), record.outlines.begin(), record.outlines.end());
    }
    record.outlines.clear();
    for (const auto& curve : record.curves) {
      record.landmarks.insert(record.landmarks.end(), curve.begin(), curve.end());
    }
  }
  return fault;
}

// Why a record's points cannot join the examples before it; empty if they can.
QString why_not_joined(const LandmarkSet& set, const LandmarkExample& example,
                       const TpsRecord& record) {
  if (example.points.size() != set.count() || curve_sizes(record.curves) != set.curves) {
    return "the record has other numbers of landmarks or curve points than the first. "
           "Write a missing one as -1 -1";
  }
  // An image that is digitised twice, to measure the error, is no fault.
  for (const LandmarkExample& other : set.examples) {
    if (other.image != example.image ||
        same_scheme(other.points, example.points, spread_of(other.points)))
      continue;
    return QString(
               "the record's points do not suit the object that an earlier record marks in “%1”. "
               "They seem to be of two specimens, and a collection takes one from each image. Crop "
               "each into an image of its own")
        .arg(example.image);
  }
  return {};
}

}  // namespace

LandmarkSet with_imported_examples(LandmarkSet set, const QString& file, const QString& folder) {
  std::vector<TpsRecord> records = read_landmark_file(file);
  const QString outline_fault = join_tps_points(records);
  const std::vector<LandmarkedImage> images =
      find_tps_images(records, folder, QFileInfo(file).path());
  const QDir root(QDir(folder).absolutePath());

  set.retire_examples();
  QStringList absent;
  QStringList namesakes;
  for (size_t i = 0; i < records.size(); ++i) {
    const TpsRecord& record = records[i];
    if (!images[i].why_absent.isEmpty()) {
      if (!is_blank(record)) absent << images[i].why_absent;
      continue;
    }
    const QString name = root.relativeFilePath(root.filePath(images[i].path));
    // The collection knows its own images' content, and so finds a copy of this one among them.
    const QString hash = name.startsWith("../") ? sha256_of_file(root.filePath(name)) : QString();
    if (record.scale || !record.id.isEmpty())
      set.labels.push_back({name, hash, record.scale, record.id});
    // A file starts with an empty record for each image, and may be only partly filled in.
    if (is_blank(record)) continue;
    check_image(root.filePath(name));
    if (images[i].has_namesake) namesakes << name;
    if (set.examples.empty()) set.curves = curve_sizes(record.curves);
    const LandmarkExample example{name, images[i].landmarks, hash, true};
    if (const QString fault =
            set.examples.empty() ? QString() : why_not_joined(set, example, record);
        !fault.isEmpty()) {
      throw cannot_read(record.file, QString("line %1: ").arg(record.line) + fault);
    }
    set.examples.push_back(example);
  }
  if (set.examples.empty()) {
    throw cannot_read(file, !absent.isEmpty()          ? absent.front()
                            : !outline_fault.isEmpty() ? outline_fault
                                                       : "no record has any landmarks");
  }
  if (!absent.isEmpty()) set.warnings << absent_images_warning(file, absent);
  if (!outline_fault.isEmpty()) {
    set.warnings << QString("Only the landmarks and curves of “%1” are carried, since %2.")
                        .arg(file, outline_fault);
  }
  if (!namesakes.isEmpty()) {
    set.warnings << QString(
                        "The points of “%1” are taken to be on the images beside it, such as “%2”, "
                        "and not on the folder's of the same names.")
                        .arg(file, QDir::cleanPath(QDir(folder).filePath(namesakes.front())));
  }
  return set;
}

}  // namespace ads
