#include "core/image/image_file.h"

#include <QBuffer>
#include <QFile>
#include <QImageReader>
#include <QMimeDatabase>
#include <QtEndian>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/image/colour.h"
#include "core/image/orientation.h"

namespace ads {
namespace {

constexpr int kBackdrop = 224;  // Both white and black objects stand out against it.

void check_size(const QString& name, QSize size) {
  if (static_cast<qint64>(size.width()) * size.height() > kMaxMegapixels * 1'000'000 ||
      std::max(size.width(), size.height()) > kMaxSide) {
    throw cannot_read(name, QString("it is %1×%2 pixels, and the limit is %3 megapixels and %4 a "
                                    "side. Save a smaller copy")
                                .arg(size.width())
                                .arg(size.height())
                                .arg(kMaxMegapixels)
                                .arg(kMaxSide));
  }
}

// Qt paints the missing part of a cut-off JPEG grey and reports success.
bool jpeg_is_cut_short(const QByteArray& bytes) {
  constexpr char kStartOfScan = '\xDA';
  qsizetype at = 2;
  while (at + 4 <= bytes.size() && bytes[at] == '\xFF' && bytes[at + 1] != kStartOfScan) {
    const bool padding = bytes[at + 1] == '\xFF';
    at += padding ? 1 : 2 + qFromBigEndian<quint16>(bytes.constData() + at + 2);
  }
  return bytes.indexOf("\xFF\xD9", at) < 0;
}

QString why_unsupported(QFile& file) {
  file.seek(0);
  const QMimeType type = QMimeDatabase().mimeTypeForData(&file);
  if (type.name().startsWith("image/")) {
    return QString("this kind of image (%1) is not supported. Save it as PNG or JPEG")
        .arg(type.name());
  }
  return "it is not an image in a supported format (PNG, JPEG, TIFF, WebP, BMP, GIF or PNM)";
}

}  // namespace

QImage read_raw_image(const QString& path) {
  QFile file(path);
  open_for_reading(file);
  if (file.size() == 0) throw cannot_read(path, "the file is empty");

  QImageReader::setAllocationLimit(kMaxMegapixels * 8);  // Megabytes, at 16 bits a channel.
  QImageReader reader(&file);
  reader.setDecideFormatFromContent(true);
  reader.setAutoTransform(true);
  if (!reader.canRead()) throw cannot_read(path, why_unsupported(file));
  const QByteArray format = reader.format();
  check_size(path, reader.size());

  QImage picture = reader.read();
  if (picture.isNull() || (format == "jpeg" && jpeg_is_cut_short(read_file(path)))) {
    throw cannot_read(path, QString("its %1 data is damaged, cut short or of an unsupported kind")
                                .arg(QString::fromLatin1(format.toUpper())));
  }
  return format == "webp" || format == "png" ? upright(picture, read_file(path)) : picture;
}

Image read_image(const QString& path) {
  return to_image(read_raw_image(path), path);
}

Image to_image(QImage picture, const QString& name) {
  if (picture.isNull()) throw cannot_read(name, "it holds no picture");
  check_size(name, picture.size());
  const bool has_alpha = picture.hasAlphaChannel();
  picture = in_srgb(std::move(picture));
  if (picture.isNull()) throw cannot_read(name, "there is not enough memory");

  Image image;
  cv::cvtColor(view_of(picture), image.rgb, cv::COLOR_RGBA2RGB);
  if (!has_alpha) return image;
  cv::Mat1b alpha;
  cv::extractChannel(view_of(picture), alpha, 3);
  if (cv::checkRange(alpha, true, nullptr, 255, 256)) return image;
  image.alpha = alpha;
  image.rgb.forEach([&](cv::Vec3b& pixel, const int* at) {
    const int opacity = alpha(at[0], at[1]);
    for (uchar& value : pixel.val) {
      value = (value * opacity + kBackdrop * (255 - opacity) + 127) / 255;
    }
  });
  return image;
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

void write_png(const QString& path, const QImage& picture) {
  QBuffer buffer;
  if (!picture.save(&buffer, "PNG")) throw cannot_write(path, "the picture cannot be encoded");
  write_file(path, buffer.data());
}

QStringList image_name_filters() {
  QStringList filters;
  for (const QByteArray& format : QImageReader::supportedImageFormats()) {
    filters << "*." + QString::fromLatin1(format);
  }
  return filters;
}

}  // namespace ads
