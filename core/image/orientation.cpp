#include "core/image/orientation.h"

#include <memory>

#include <QTransform>

#include <libexif/exif-data.h>

#include "core/image/chunks.h"

namespace ads {
namespace {

QByteArray exif_chunk(const QByteArray& file) {
  const QByteArray marker("Exif\0\0", 6);
  const QByteArray exif = find_chunk(file, "EXIF").toByteArray();
  return exif.startsWith(marker) ? exif : marker + exif;
}

cv::Mat left_to_right(const cv::Mat& pixels) {
  cv::Mat result;
  if (!pixels.empty()) cv::flip(pixels, result, 1);
  return result;
}

}  // namespace

cv::Size Orientation::upright(cv::Size stored) const {
  return transposes ? cv::Size(stored.height, stored.width) : stored;
}

QImage Orientation::upright(const QImage& stored) const {
  // Qt keeps a palette through a quarter turn, which is a flip and a transposition.
  const QImage flipped = stored.mirrored(flips_x, flips_y != transposes);
  return transposes ? flipped.transformed(QTransform().rotate(90)) : flipped;
}

void Orientation::place(const cv::Mat& strip, int top, cv::Mat& whole) const {
  cv::Mat flipped = flips_x || flips_y ? cv::Mat() : strip;
  if (flips_x || flips_y) cv::flip(strip, flipped, flips_x && flips_y ? -1 : flips_x ? 1 : 0);
  const int first = flips_y ? upright(whole.size()).height - top - strip.rows : top;
  if (transposes) {
    cv::transpose(flipped, whole.colRange(first, first + strip.rows));
  } else {
    flipped.copyTo(whole.rowRange(first, first + strip.rows));
  }
}

Orientation orientation_of(const QByteArray& file) {
  const QByteArray exif = file.startsWith("\xFF\xD8") ? file : exif_chunk(file);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const uchar*>(exif.constData()), exif.size()),
      exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < 2) return {};
  const int code = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  return {.flips_x = code == 2 || code == 3 || code == 7 || code == 8,
          .flips_y = code == 3 || code == 4 || code == 6 || code == 7,
          .transposes = code >= 5 && code <= 8};
}

Image mirrored(const Image& image) {
  return {left_to_right(image.rgb), left_to_right(image.alpha)};
}

Mask mirrored(const Mask& mask) {
  return {left_to_right(mask.pixels()), mask.image_size()};
}

}  // namespace ads
