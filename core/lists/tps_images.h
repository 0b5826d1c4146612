#pragma once

#include "core/lists/tps_file.h"

namespace ads {

// A TPS record with its image found.
struct LandmarkedImage {
  QString path;                  // Relative to the folder, if it lies below it.
  std::vector<Point> landmarks;  // In the image's pixels; all NaN if the image cannot be read.
};

// The image of each of `records`, which came from `file`. They are sought under `folder`, also
// where the file spells another computer's path or another case. Throws an Error that names the
// line, as where the landmarks cannot be that image's pixels.
std::vector<LandmarkedImage> find_tps_images(const std::vector<TpsRecord>& records,
                                             const QString& file, const QString& folder);

}  // namespace ads
