#pragma once

#include <optional>

#include <QImage>
#include <QStringList>

#include "core/image/image.h"
#include "core/image/raw_image.h"
#include "core/image/white.h"

namespace ads {

constexpr qint64 kMaxMegapixels = 200;
constexpr int kMaxSide = 32000;

struct ImageFile {
  Image image;
  Orientation orientation = {};  // What made the stored pixels upright.
  QStringList warnings = {};     // Sentences on what the file left open, and how it was read.
  double least_white = 0;        // See least_white().
  White white = {};              // What it was read with, unless it states its range.
};

// The one way in for images. It goes by content, not by extension, and applies the orientation and
// any colour profile. Throws an Error that names the file and the cause.
ImageFile read_image_file(const QString& path, const White& shared = {});
Image read_image(const QString& path, const White& shared = {});

// That of read_image_file(). Most files are known by their header to need none.
double least_white_of(const QString& path);

// The size that read_image() would give, or what it would throw of the header, without decoding.
cv::Size check_image(const QString& path);
// Likewise, with none in place of an Error.
std::optional<cv::Size> upright_size(const QString& path);

// The file's own values, such as a label map's numbers.
RawImage read_raw_image(const QString& path);

// A PNG within another file, as it is stored. `name` appears in errors.
QImage decode_raw_png(const QByteArray& bytes, const QString& name);

// For a pasted picture. `name` appears in errors.
Image to_image(const QImage& picture, const QString& name);

// A copy of 8-bit grey or RGB pixels.
QImage to_qimage(const cv::Mat& pixels);

// The pixels of `picture` in place; its format has one byte for each channel.
cv::Mat view_of(const QImage& picture);

QByteArray png_of(const QImage& picture);
void write_png(const QString& path, const QImage& picture);

// Such as "*.png *.jpg", for file dialogs.
QStringList image_name_filters();

}  // namespace ads
