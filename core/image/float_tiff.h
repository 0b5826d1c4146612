#pragma once

#include <QString>

#include <opencv2/core.hpp>

namespace ads {

// One channel of 32-bit floats, uncompressed so that any reader opens it. Atomic.
void write_float_tiff(const QString& path, const cv::Mat1f& values);

}  // namespace ads
