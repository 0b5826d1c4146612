#include "core/image/orientation.h"

#include <array>
#include <memory>

#include <QTransform>
#include <QtEndian>

#include <libexif/exif-data.h>

namespace ads {
namespace {

// WebP's chunks are a name, a length and data padded to an even size. PNG's are a length, a name,
// data and a checksum.
QByteArray exif_chunk(const QByteArray& file) {
  const bool webp = file.startsWith("RIFF");
  for (qsizetype at = webp ? 12 : 8; at + 8 <= file.size();) {
    const char* header = file.constData() + at;
    const qsizetype length =
        webp ? qFromLittleEndian<quint32>(header + 4) : qFromBigEndian<quint32>(header);
    if (file.mid(webp ? at : at + 4, 4).toUpper() == "EXIF") return file.mid(at + 8, length);
    at += 8 + length + (webp ? length % 2 : 4);
  }
  return {};
}

int exif_orientation(QByteArray exif) {
  const QByteArray marker("Exif\0\0", 6);
  if (!exif.startsWith(marker)) exif.prepend(marker);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const uchar*>(exif.constData()), exif.size()),
      exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < 2) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

}  // namespace

QImage upright(const QImage& picture, const QByteArray& file) {
  const int orientation = exif_orientation(exif_chunk(file));
  if (orientation < 2 || orientation > 8) return picture;
  // A mirror from left to right or none, then a clockwise turn.
  constexpr std::array<std::pair<bool, int>, 7> kSteps{
      {{true, 0}, {false, 180}, {true, 180}, {true, 270}, {false, 90}, {true, 90}, {false, 270}}};
  const auto [mirror, degrees] = kSteps.at(orientation - 2);
  return picture.mirrored(mirror, false).transformed(QTransform().rotate(degrees));
}

}  // namespace ads
