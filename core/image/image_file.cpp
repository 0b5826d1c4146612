#include "core/image/image_file.h"

#include <QBuffer>
#include <QFile>
#include <QImageReader>
#include <QMimeDatabase>
#include <QtEndian>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/image/chunks.h"
#include "core/image/colour.h"
#include "core/image/jpeg_reader.h"
#include "core/image/orientation.h"
#include "core/image/strips.h"
#include "core/image/tiff_check.h"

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

QString why_unsupported(QIODevice& file) {
  if (file.size() == 0) return "the file is empty";
  file.seek(0);
  const QMimeType type = QMimeDatabase().mimeTypeForData(&file);
  if (type.inherits("image/heif")) return "HEIC is not supported. Export the photograph as JPEG";
  if (type.name().startsWith("image/")) {
    return QString("this kind of image (%1) is not supported. Save it as PNG or JPEG")
        .arg(type.name());
  }
  if (type.inherits("text/html")) return "it is a web page. Save the image itself from the browser";
  return "it is not an image in a supported format (PNG, JPEG, TIFF, WebP, BMP, GIF or PNM)";
}

// For the formats whose missing part Qt fills in without a word.
bool is_cut_short(QIODevice& file, const QByteArray& format) {
  if (format == "bmp") {
    file.seek(2);
    return qFromLittleEndian<quint32>(file.read(4).constData()) > file.size();
  }
  if (format != "gif") return false;
  file.seek(std::max<qint64>(0, file.size() - 64));
  return !file.readAll().contains(QByteArrayView("\0;", 2));
}

// Qt 6.4 garbles a 16-bit RGB PNG in which one colour stands for transparency. Such a `file` is
// read again without that chunk, which is then applied here.
void mend_colour_key(QImage& picture, const QByteArray& file) {
  constexpr qsizetype kDepthAt = 24;
  const QByteArrayView key = find_chunk(file, "tRNS");
  if (file.mid(kDepthAt, 2) != "\x10\x02" || key.size() != 6) return;
  picture = QImage::fromData(QByteArray(file).remove(key.data() - file.data() - 8, 18));
  picture.convertTo(QImage::Format_RGBA64);
  const auto channel = [&](qsizetype i) { return qFromBigEndian<quint16>(key.data() + 2 * i); };
  const QRgba64 hidden = qRgba64(channel(0), channel(1), channel(2), 0xFFFF);
  auto* pixels = reinterpret_cast<QRgba64*>(picture.bits());
  std::replace(pixels, pixels + picture.sizeInBytes() / 8, hidden, qRgba64(0));
}

// An image whose header has been read and accepted.
class Decoder {
 public:
  Decoder(QIODevice& file, QString name) : file_(file), name_(std::move(name)), reader_(&file) {
    if (file.peek(3) == "\xFF\xD8\xFF") {
      jpeg_.emplace(file.readAll(), name_);
      check_size(name_, {jpeg_->size().width, jpeg_->size().height});
      return;
    }
    const QByteArray start = file.peek(4);
    if (QByteArrayList{{"II*\0", 4}, {"MM\0*", 4}, {"II+\0", 4}, {"MM\0+", 4}}.contains(start)) {
      check_tiff(name_);
    }
    // Qt's own limit, in megabytes, is far below ours.
    [[maybe_unused]] static const bool kRaised =
        (QImageReader::setAllocationLimit(kMaxMegapixels * 8), true);
    reader_.setDecideFormatFromContent(true);
    reader_.setAutoTransform(true);
    if (!reader_.canRead()) throw cannot_read(name_, why_unsupported(file));
    check_size(name_, reader_.size());
  }

  Image image() { return jpeg_ ? Image{jpeg_->read()} : to_image(raw(), name_); }

  QImage raw() {
    if (jpeg_) return to_qimage(jpeg_->read());
    const QByteArray format = reader_.format();
    // Qt would report a lack of memory as damage.
    QImage picture(reader_.size(), reader_.imageFormat());
    if (picture.isNull() && !reader_.size().isEmpty() &&
        reader_.imageFormat() != QImage::Format_Invalid) {
      throw cannot_read(name_, "there is not enough memory");
    }
    if (!reader_.read(&picture) || is_cut_short(file_, format)) {
      throw cannot_read(name_, QString("its %1 data is damaged or cut short")
                                   .arg(QString::fromLatin1(format.toUpper())));
    }
    if (format != "webp" && format != "png") return picture;  // Qt turns a TIFF itself.
    file_.seek(0);
    const QByteArray bytes = file_.readAll();
    if (format == "png") mend_colour_key(picture, bytes);
    return orientation_of(bytes).upright(picture);
  }

 private:
  QIODevice& file_;
  QString name_;
  QImageReader reader_;
  std::optional<JpegReader> jpeg_;
};

void lay_on_backdrop(cv::Mat3b& rgb, const cv::Mat1b& alpha) {
  rgb.forEach([&](cv::Vec3b& pixel, const int* at) {
    const int opacity = alpha(at[0], at[1]);
    for (uchar& value : pixel.val) {
      value = (value * opacity + kBackdrop * (255 - opacity) + 127) / 255;
    }
  });
}

}  // namespace

Image read_image(const QString& path) {
  QFile file(path);
  open_for_reading(file);
  return Decoder(file, path).image();
}

void check_image(const QString& path) {
  QFile file(path);
  open_for_reading(file);
  const Decoder accepted(file, path);
}

QImage read_raw_image(const QString& path) {
  QFile file(path);
  open_for_reading(file);
  return Decoder(file, path).raw();
}

QImage decode_raw_png(const QByteArray& bytes, const QString& name) {
  if (!bytes.startsWith("\x89PNG")) throw cannot_read(name, "it is not a PNG");
  QBuffer file;
  file.setData(bytes);
  file.open(QIODevice::ReadOnly);
  return Decoder(file, name).raw();
}

Image to_image(const QImage& picture, const QString& name) {
  if (picture.isNull()) throw cannot_read(name, "it holds no picture");
  check_size(name, picture.size());
  // Linear 16-bit values would lose their shadows if they were cut to 8 bits first.
  const bool deep = picture.depth() > 32 || picture.format() == QImage::Format_Grayscale16;
  const int depth = deep ? CV_16U : CV_8U;
  const SrgbConverter to_srgb(picture.colorSpace(), CV_MAKETYPE(depth, 3));

  Image image{cv::Mat3b(picture.height(), picture.width())};
  if (picture.hasAlphaChannel()) image.alpha.create(image.size());
  for_each_strip(picture, depth, [&](const cv::Mat& rgba, cv::Range rows) {
    cv::Mat part;
    cv::cvtColor(rgba, part, cv::COLOR_RGBA2RGB);
    to_srgb(part).copyTo(image.rgb.rowRange(rows));
    if (image.alpha.empty()) return;
    cv::extractChannel(rgba, part, 3);
    part.convertTo(image.alpha.rowRange(rows), CV_8U, deep ? 1.0 / 257 : 1);
  });
  if (image.alpha.empty() || cv::checkRange(image.alpha, true, nullptr, 255, 256)) {
    return {image.rgb};
  }
  lay_on_backdrop(image.rgb, image.alpha);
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
