#pragma once

#include <vector>

#include <QStringList>

#include <opencv2/core.hpp>

namespace ads {

// The matrix `name` of a MATLAB file, with MATLAB's rows and columns, whatever its numeric type.
// Throws an Error if the file is cut short or holds no such matrix.
cv::Mat1d read_matlab_matrix(const QString& path, const char* name);

using TextTable = std::vector<QStringList>;  // Row by row.

// The `field` of the structure `name`, where that is a cell array of cell arrays of ASCII text.
// Throws likewise.
std::vector<TextTable> read_matlab_tables(const QString& path, const char* name, const char* field);

}  // namespace ads
