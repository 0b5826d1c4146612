#pragma once

#include "core/analysis/atlas/shape_collection.h"

namespace ads {

// The file template.ads-template; docs/collections.md gives the format.
QByteArray template_file(const ShapeModel& model);
// Throws an Error that names the file and the cause.
ShapeModel read_template(const QString& path);

}  // namespace ads
