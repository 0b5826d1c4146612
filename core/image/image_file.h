#pragma once

#include <QImage>
#include <QString>

#include "core/image/image.h"

namespace ads {

constexpr qint64 kMaxMegapixels = 200;
constexpr int kMaxSide = 32000;

// The one decoder. It goes by content, not by extension, and applies EXIF orientation and any
// colour profile. Throws an Error that names the file and the cause.
Image read_image(const QString& path);

// Throws what read_image() would of the file's header, without decoding it.
void check_image(const QString& path);

// The file's own values, upright: palette indices are kept, and only a JPEG's profile is applied.
QImage read_raw_image(const QString& path);
// Likewise, for a PNG within another file. `name` appears in errors.
QImage decode_raw_png(const QByteArray& bytes, const QString& name);

// For a pasted picture. `name` appears in errors.
Image to_image(const QImage& picture, const QString& name);

// A copy of 8-bit grey or RGB pixels.
QImage to_qimage(const cv::Mat& pixels);

// The pixels of `picture` in place; its format has one byte for each channel.
cv::Mat view_of(const QImage& picture);

void write_png(const QString& path, const QImage& picture);

// Such as "*.png *.jpg", for file dialogs.
QStringList image_name_filters();

}  // namespace ads
