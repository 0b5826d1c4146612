#pragma once

#include "core/formats/named_points.h"

namespace ads {

// A plain table of x and y: with a row for each landmark, or one for each image. Without a column
// of images, it is of the image that has the file's name. docs/landmark-files.md gives the forms.
// Throws an Error that names the line and the cause.
std::vector<NamedPoints> read_landmark_table(const QString& path);

}  // namespace ads
