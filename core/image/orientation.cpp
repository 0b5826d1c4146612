#include "core/image/orientation.h"

#include <array>
#include <memory>

#include <libexif/exif-data.h>

#include "core/image/strips.h"

namespace ads {
namespace {

bool exchanges_axes(int exif) {
  return exif >= 5 && exif <= 8;
}

cv::Mat left_to_right(const cv::Mat& pixels) {
  cv::Mat result;
  if (!pixels.empty()) cv::flip(pixels, result, 1);
  return result;
}

}  // namespace

QString Orientation::text() const {
  constexpr std::array kTexts{"upright",
                              "mirrored",
                              "a half turn",
                              "mirrored top to bottom",
                              "a quarter turn, mirrored",
                              "a quarter turn clockwise",
                              "a quarter turn, mirrored",
                              "a quarter turn anticlockwise"};
  return kTexts[changes_anything() ? exif - 1 : 0];
}

cv::Size Orientation::upright(cv::Size stored) const {
  return exchanges_axes(exif) ? cv::Size(stored.height, stored.width) : stored;
}

cv::Mat Orientation::upright(const cv::Mat& stored) const {
  if (!changes_anything() || stored.empty()) return stored;
  cv::Mat whole(upright(stored.size()), stored.type());
  for (const cv::Range& rows : strips_of(stored.rows))
    place(stored.rowRange(rows), rows.start, whole);
  return whole;
}

void Orientation::place(const cv::Mat& strip, int top, cv::Mat& whole) const {
  // The flips come first.
  const bool flips_x = exif == 2 || exif == 3 || exif == 7 || exif == 8;
  const bool flips_y = exif == 3 || exif == 4 || exif == 6 || exif == 7;
  cv::Mat flipped = flips_x || flips_y ? cv::Mat() : strip;
  if (flips_x || flips_y) cv::flip(strip, flipped, flips_x && flips_y ? -1 : flips_x ? 1 : 0);
  const int first = flips_y ? upright(whole.size()).height - top - strip.rows : top;
  if (exchanges_axes(exif)) {
    cv::transpose(flipped, whole.colRange(first, first + strip.rows));
  } else {
    flipped.copyTo(whole.rowRange(first, first + strip.rows));
  }
}

Orientation exif_orientation(QByteArrayView block) {
  const QByteArray marker("Exif\0\0", 6);
  const QByteArray exif = (block.startsWith(marker) ? QByteArray() : marker) + block.toByteArray();
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const uchar*>(exif.constData()), exif.size()),
      exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < 2) return {};
  return {exif_get_short(entry->data, exif_data_get_byte_order(data.get()))};
}

Image mirrored(const Image& image) {
  return {left_to_right(image.rgb), left_to_right(image.alpha)};
}

Mask mirrored(const Mask& mask) {
  return {left_to_right(mask.pixels()), mask.image_size()};
}

}  // namespace ads
