#include "core/image/image_file.h"

#include <QBuffer>
#include <QFile>
#include <QImageReader>
#include <QMimeDatabase>

#include "core/base/files.h"
#include "core/image/decoder.h"
#include "core/image/develop.h"
#include "core/image/value_range.h"

namespace ads {
namespace {

QString why_unsupported(QIODevice& file) {
  if (file.size() == 0) return "the file is empty";
  file.seek(0);
  const QMimeType type = QMimeDatabase().mimeTypeForData(&file);
  file.seek(4);
  // Canon's CR3 has a film's container.
  if (type.inherits("image/x-dcraw") || file.read(8) == "ftypcrx ") return kCameraRaw;
  if (type.name().startsWith("image/")) {
    return QString("this kind of image (%1) is not supported. Save it as PNG or JPEG")
        .arg(type.name());
  }
  if (type.inherits("text/html")) return "it is a web page. Save the image itself from the browser";
  return "it is not an image in a supported format (PNG, JPEG, TIFF, HEIC, AVIF, JPEG XL, WebP, "
         "BMP, GIF or PNM)";
}

std::unique_ptr<Decoder> open_image(QFile& file, const QString& name) {
  open_for_reading(file);
  for (const auto open : {open_jpeg, open_tiff, open_heif, open_jxl, open_deep_pnm, open_with_qt}) {
    if (std::unique_ptr<Decoder> decoder = open(file, name)) return decoder;
  }
  throw cannot_read(name, why_unsupported(file));
}

}  // namespace

ImageFile read_image_file(const QString& path, const White& shared) {
  return develop(read_raw_image(path), path, shared);
}

Image read_image(const QString& path, const White& shared) {
  return read_image_file(path, shared).image;
}

double least_white_of(const QString& path) {
  QFile file(path);
  const std::unique_ptr<Decoder> decoder = open_image(file, path);
  return decoder->may_leave_range_open() ? least_white(decoder->read()) : 0;
}

cv::Size check_image(const QString& path) {
  QFile file(path);
  return open_image(file, path)->size();
}

std::optional<cv::Size> upright_size(const QString& path) {
  try {
    return check_image(path);
  } catch (const Error&) {
    return std::nullopt;
  }
}

RawImage read_raw_image(const QString& path) {
  QFile file(path);
  return open_image(file, path)->read();
}

Image to_image(const QImage& picture, const QString& name) {
  checked_size(name, picture.width(), picture.height());
  RawImage raw = raw_image_of(picture);
  // It is as another program showed it, so its range is not in doubt.
  if (raw.values.depth() == CV_16U) raw.white = 65535;
  return develop(std::move(raw), name).image;
}

QImage to_qimage(const cv::Mat& pixels) {
  const auto format = pixels.channels() == 1 ? QImage::Format_Grayscale8 : QImage::Format_RGB888;
  return QImage(pixels.data, pixels.cols, pixels.rows, static_cast<qsizetype>(pixels.step), format)
      .copy();
}

cv::Mat view_of(const QImage& picture) {
  return {picture.height(), picture.width(), CV_8UC(picture.depth() / 8),
          const_cast<uchar*>(picture.constBits()), static_cast<size_t>(picture.bytesPerLine())};
}

QByteArray png_of(const QImage& picture) {
  QBuffer buffer;
  if (!picture.save(&buffer, "PNG")) throw Error("A picture cannot be encoded as PNG.");
  return buffer.data();
}

void write_png(const QString& path, const QImage& picture) {
  write_file(path, png_of(picture));
}

QStringList image_name_filters() {
  QStringList filters{"*.avif", "*.heic", "*.heif", "*.hif", "*.jfif",
                      "*.jpe",  "*.jxl",  "*.pnm",  "*.tif", "*.tiff"};
  for (const QByteArray& format : QImageReader::supportedImageFormats()) {
    filters << "*." + QString::fromLatin1(format);
  }
  filters.removeDuplicates();
  return filters;
}

}  // namespace ads
