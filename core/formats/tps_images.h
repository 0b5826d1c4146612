#pragma once

#include <QStringList>

#include "core/formats/tps_file.h"

namespace ads {

// A TPS record with its image found.
struct LandmarkedImage {
  QString path;                  // Relative to the folder. If none fits, as the record has it.
  std::vector<Point> landmarks;  // In the image's pixels; all NaN if the image cannot be read.
  QString why_absent = {};       // Empty where one image fits.
  bool has_namesake = false;     // It lies beside the file, and the folder has its name too.
};

// The image of each of `records`, by the rules of docs/landmark-files.md.
// They are sought in `beside`, if that is given, and under `folder`. Throws an Error that names the
// line, as where the landmarks cannot be that image's pixels.
std::vector<LandmarkedImage> find_tps_images(const std::vector<TpsRecord>& records,
                                             const QString& folder, const QString& beside = {});

// One sentence on the records that are passed over for those `causes`, which names the first few.
QString absent_images_warning(const QString& file, const QStringList& causes);

}  // namespace ads
