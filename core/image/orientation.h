#pragma once

#include <QImage>

namespace ads {

// `picture`, decoded from a WebP or PNG `file`, turned as that file's EXIF chunk says. Qt's readers
// do this themselves only for JPEG and TIFF.
QImage upright(const QImage& picture, const QByteArray& file);

}  // namespace ads
