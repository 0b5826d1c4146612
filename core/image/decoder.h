#pragma once

#include <memory>

#include <QIODevice>

#include "core/image/raw_image.h"

namespace ads {

// An image file whose header has been read and whose size is within the limits. Making one, and
// read(), throw an Error that gives the file's name and the cause.
class Decoder {
 public:
  virtual ~Decoder() = default;

  virtual cv::Size size() const = 0;  // Upright.
  virtual RawImage read() = 0;        // Call it once.

  // False where the header shows that read() will state the range of its values.
  virtual bool may_leave_range_open() const { return false; }
};

// The cause of a refusal.
constexpr auto kCameraRaw =
    "it is a camera's raw file. Develop it, and export the picture as TIFF, PNG or JPEG";

// Each gives null unless `file`, which must outlive the decoder, begins as its format does.
std::unique_ptr<Decoder> open_jpeg(QIODevice& file, const QString& name);
std::unique_ptr<Decoder> open_tiff(QIODevice& file, const QString& name);
std::unique_ptr<Decoder> open_heif(QIODevice& file, const QString& name);  // HEIC and AVIF.
std::unique_ptr<Decoder> open_jxl(QIODevice& file, const QString& name);
std::unique_ptr<Decoder> open_deep_pnm(QIODevice& file, const QString& name);
std::unique_ptr<Decoder> open_with_qt(QIODevice& file, const QString& name);

// For decoders: `width` by `height`, unless that is nothing or beyond the limits.
cv::Size checked_size(const QString& name, qint64 width, qint64 height);

// For decoders: a copy of grey or RGB `pixels`, of which a second or fourth channel is alpha.
RawImage raw_image_of(const cv::Mat& pixels, double opaque);

RawImage raw_image_of(const QImage& picture);

}  // namespace ads
