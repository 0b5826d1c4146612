#pragma once

#include <QString>

#include <opencv2/core.hpp>

namespace ads {

// The matrix `name` of a MATLAB file, with MATLAB's rows and columns, whatever its numeric type.
// Throws an Error if the file is cut short or holds no such matrix.
cv::Mat1d read_matlab_matrix(const QString& path, const char* name);

}  // namespace ads
