#pragma once

#include <opencv2/core.hpp>

#include "core/base/file_writer.h"

namespace ads {

// One channel of 32-bit floats, uncompressed so that any reader opens it. Atomic.
void write_float_tiff(FileWriter& file, const cv::Mat1f& values);

}  // namespace ads
