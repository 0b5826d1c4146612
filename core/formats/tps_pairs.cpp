#include "core/formats/tps_pairs.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/formats/tps_images.h"

namespace ads {
namespace {

// Few enough that the number of pairs follows the number of specimens.
constexpr size_t kPartners = 5;

void check_specimens(const std::vector<TpsRecord>& records, const QString& path) {
  if (records.size() < 2) throw cannot_read(path, "it has one specimen, and a pair takes two");
  if (records.size() * kPartners > kMaxListRows) {
    throw cannot_read(path, QString("it makes over %1 pairs").arg(kMaxListRows));
  }
  for (const TpsRecord& record : records) {
    if (record.landmarks.size() == records[0].landmarks.size()) continue;
    throw cannot_read(path, QString("line %1: the record has %2 landmarks, and the first has %3. "
                                    "Write a missing one as -1 -1")
                                .arg(record.line)
                                .arg(record.landmarks.size())
                                .arg(records[0].landmarks.size()));
  }
}

// Gives the cause for each image that it drops. Where no pair would be left the folder is wrong, so
// all stay, and the list asks for another.
QStringList drop_absent(std::vector<LandmarkedImage>& images, const std::vector<TpsRecord>& records,
                        const QString& path) {
  QStringList causes;
  for (const LandmarkedImage& image : images) {
    if (!image.why_absent.isEmpty()) causes << image.why_absent;
  }
  if (std::ssize(images) - causes.size() >= 2) {
    std::erase_if(images, [](const LandmarkedImage& image) { return !image.why_absent.isEmpty(); });
    return causes;
  }
  for (size_t i = 0; i < images.size(); ++i) {
    if (records[i].image.isEmpty() && !images[i].why_absent.isEmpty())
      throw cannot_read(path, images[i].why_absent);
  }
  return {};
}

}  // namespace

PairList read_tps_pairs(const QString& path, const QString& folder) {
  std::vector<TpsRecord> records = read_tps_file(path);
  for (TpsRecord& record : records) record.curves = record.outlines = {};
  // A file starts as a blank record for each image, and may be only partly filled in.
  const bool digitised = !std::ranges::all_of(records, is_blank);
  if (digitised) std::erase_if(records, is_blank);
  check_specimens(records, path);

  PairList list;
  std::vector<LandmarkedImage> images = find_tps_images(records, folder);
  if (const QStringList absent = drop_absent(images, records, path); !absent.isEmpty()) {
    list.warnings << absent_images_warning(path, absent);
  }
  const size_t partners = std::min(kPartners, images.size() - 1);
  list.title = QString("%1 specimens, each with the next %2").arg(images.size()).arg(partners);
  list.truth = digitised ? Truth::keypoints : Truth::none;
  list.has_landmarks = digitised;
  for (size_t i = 0; i < images.size(); ++i) {
    for (size_t step = 1; step <= partners; ++step) {
      const LandmarkedImage& target = images[(i + step) % images.size()];
      list.rows.push_back({.source = images[i].path,
                           .target = target.path,
                           .source_points = images[i].landmarks,
                           .target_points = target.landmarks});
    }
  }
  return list;
}

}  // namespace ads
