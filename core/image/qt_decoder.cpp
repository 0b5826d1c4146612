#include <algorithm>

#include <QBuffer>
#include <QImageReader>
#include <QtEndian>

#include <zlib.h>

#include "core/base/files.h"
#include "core/image/chunks.h"
#include "core/image/decoder.h"
#include "core/image/image_file.h"

namespace ads {
namespace {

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

// Qt 6.4 drops a profile that holds tables, and knows nothing of cICP.
void read_png_profile(const QByteArray& file, ColourProfile& profile) {
  if (const QByteArrayView code = find_chunk(file, "cICP"); code.size() == 4) {
    profile.code = {static_cast<uchar>(code[0]), static_cast<uchar>(code[1]), code[3] != 0};
  }
  // A name, a zero, a byte for the method, and the deflated profile.
  const QByteArrayView chunk = find_chunk(file, "iCCP");
  const qsizetype start = chunk.indexOf('\0') + 2;
  if (start < 2 || start >= chunk.size()) return;
  uLongf length = 8 << 20;  // As much as libpng allows.
  QByteArray icc(static_cast<qsizetype>(length), Qt::Uninitialized);
  const int status =
      uncompress(reinterpret_cast<Bytef*>(icc.data()), &length,
                 reinterpret_cast<const Bytef*>(chunk.data() + start), chunk.size() - start);
  // A damaged one stays as it is, to be reported like any other that cannot be used.
  profile.icc = status == Z_OK ? icc.first(static_cast<qsizetype>(length)) : chunk.toByteArray();
}

class QtDecoder : public Decoder {
 public:
  QtDecoder(QIODevice& file, QString name) : file_(file), name_(std::move(name)), reader_(&file) {
    // Qt's own limit, in megabytes, is far below ours.
    [[maybe_unused]] static const bool kRaised =
        (QImageReader::setAllocationLimit(kMaxMegapixels * 8), true);
    reader_.setDecideFormatFromContent(true);
  }

  bool read_header() {
    if (!reader_.canRead()) return false;
    format_ = reader_.format();
    if (!reader_.size().isValid()) throw damaged();
    stored_ = checked_size(name_, reader_.size().width(), reader_.size().height());
    if (format_ != "webp" && format_ != "png") return true;
    const qint64 position = file_.pos();
    file_.seek(0);
    chunks_ = file_.readAll();
    file_.seek(position);
    orientation_ = exif_orientation(find_chunk(chunks_, "EXIF"));
    return true;
  }

  cv::Size size() const override { return orientation_.upright(stored_); }

  bool may_leave_range_open() const override {
    const QImage::Format format = reader_.imageFormat();
    return format == QImage::Format_Grayscale16 ||
           QImage::toPixelFormat(format).bitsPerPixel() > 32;
  }

  RawImage read() override {
    RawImage raw = raw_image_of(picture());
    if (format_ == "png") read_png_profile(chunks_, raw.profile);
    raw.density = density();
    if (format_ == "webp") raw.profile.icc = find_chunk(chunks_, "ICCP").toByteArray();
    raw.values = orientation_.upright(raw.values);
    raw.alpha = orientation_.upright(raw.alpha);
    raw.orientation = orientation_;
    return raw;
  }

  QImage picture() {
    // Qt would report a lack of memory as damage.
    QImage picture(reader_.size(), reader_.imageFormat());
    if (picture.isNull() && reader_.imageFormat() != QImage::Format_Invalid) {
      throw cannot_read(name_, "there is not enough memory");
    }
    if (!reader_.read(&picture) || is_cut_short(file_, format_)) throw damaged();
    if (format_ == "png") mend_colour_key(picture, chunks_);
    if (picture.isNull()) throw damaged();
    return picture;
  }

 private:
  // Qt would give the screen's for a file that states none.
  cv::Size2d density() {
    if (format_ == "png") {
      const QByteArrayView chunk = find_chunk(chunks_, "pHYs");
      if (chunk.size() < 8) return {};
      return cv::Size2d(qFromBigEndian<quint32>(chunk.data()),
                        qFromBigEndian<quint32>(chunk.data() + 4));
    }
    const QByteArray header = format_ == "bmp" && file_.seek(14) ? file_.read(32) : QByteArray();
    const auto number = [&](int at) { return qFromLittleEndian<qint32>(header.constData() + at); };
    if (header.size() < 32 || number(0) < 40) return {};  // The oldest headers are shorter.
    return cv::Size2d(number(24), number(28));
  }

  Error damaged() const {
    return cannot_read(
        name_,
        QString("its %1 data is damaged or cut short").arg(QString::fromLatin1(format_.toUpper())));
  }

  QIODevice& file_;
  QString name_;
  QImageReader reader_;
  QByteArray format_;
  QByteArray chunks_;  // The whole of a PNG or WebP file.
  cv::Size stored_;
  Orientation orientation_;
};

}  // namespace

std::unique_ptr<Decoder> open_with_qt(QIODevice& file, const QString& name) {
  auto decoder = std::make_unique<QtDecoder>(file, name);
  return decoder->read_header() ? std::move(decoder) : nullptr;
}

QImage decode_raw_png(const QByteArray& bytes, const QString& name) {
  QBuffer file;
  file.setData(bytes);
  file.open(QIODevice::ReadOnly);
  QtDecoder decoder(file, name);
  if (!bytes.startsWith("\x89PNG") || !decoder.read_header()) {
    throw cannot_read(name, "it is not a PNG");
  }
  return decoder.picture();
}

}  // namespace ads
