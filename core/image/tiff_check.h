#pragma once

#include <QString>

namespace ads {

// Throws an Error that names the cause, for a TIFF file that Qt would misread or refuse without
// one.
void check_tiff(const QString& path);

}  // namespace ads
