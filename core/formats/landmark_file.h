#pragma once

#include "core/formats/tps_file.h"

namespace ads {

// The specimens of a TPS file, a StereoMorph shapes file or a table of x and y, or of a folder that
// has one of the last two for each image. There is at least one. Throws an Error that names the
// file, the line and the cause.
std::vector<TpsRecord> read_landmark_file(const QString& path);

}  // namespace ads
