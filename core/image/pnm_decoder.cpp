#include <QRegularExpression>
#include <QtEndian>

#include "core/base/files.h"
#include "core/image/decoder.h"

namespace ads {
namespace {

// Cameras write 16-bit PGM and PPM files, which Qt would cut to 8 bits before their range is known.
class DeepPnmDecoder : public Decoder {
 public:
  DeepPnmDecoder(QIODevice& file, QString name, const QRegularExpressionMatch& header)
      : file_(file),
        name_(std::move(name)),
        size_(checked_size(name_, header.captured(2).toInt(), header.captured(3).toInt())),
        channels_(header.captured(1) == "5" ? 1 : 3),
        white_(header.captured(4).toInt()) {
    file_.seek(header.capturedEnd());
  }

  cv::Size size() const override { return size_; }
  bool may_leave_range_open() const override { return white_ >= 65535; }

  RawImage read() override {
    RawImage raw{.values = cv::Mat(size_, CV_16UC(channels_)),
                 .white = white_ < 65535 ? white_ : 0.0};
    const qint64 count = qint64{size_.area()} * channels_;
    if (file_.read(raw.values.ptr<char>(), 2 * count) != 2 * count) {
      throw cannot_read(name_, "its PNM data is cut short");
    }
    qFromBigEndian<quint16>(raw.values.data, count, raw.values.data);
    return raw;
  }

 private:
  QIODevice& file_;
  QString name_;
  cv::Size size_;
  int channels_;
  int white_;
};

}  // namespace

std::unique_ptr<Decoder> open_deep_pnm(QIODevice& file, const QString& name) {
  static const QRegularExpression kHeader(
      QString(R"(\AP([56])_(\d{1,9})_(\d{1,9})_(\d{1,5})\s)").replace('_', R"((?:\s|#.*)++)"));
  if (file.peek(1) != "P") return nullptr;
  const QRegularExpressionMatch header = kHeader.match(QString::fromLatin1(file.peek(4096)));
  if (header.captured(4).toInt() <= 255) return nullptr;
  return std::make_unique<DeepPnmDecoder>(file, name, header);
}

}  // namespace ads
