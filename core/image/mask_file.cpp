#include "core/image/mask_file.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/image/image_file.h"
#include "core/image/mask_rule.h"

namespace ads {
namespace {

// Either side of a resized mask may have been rounded by a pixel.
bool same_aspect(cv::Size mask, cv::Size image) {
  const double skew = std::abs(static_cast<double>(mask.width) * image.height -
                               static_cast<double>(mask.height) * image.width);
  return skew <= std::max({image.width, image.height, mask.width, mask.height});
}

Error of_another_shape(const QString& name, cv::Size mask, cv::Size image) {
  return Error(
      QString("The mask “%5” is %1×%2 pixels, which is not the shape of its image (%3×%4).")
          .arg(mask.width)
          .arg(mask.height)
          .arg(image.width)
          .arg(image.height)
          .arg(name));
}

Error marks_nothing(const QString& name) {
  return Error(QString("The mask “%1” is empty: it marks no object.").arg(name));
}

MaskFile fitted_mask(const RawImage& raw, const QString& path, cv::Size image,
                     Orientation orientation, std::optional<int> label) {
  const cv::Size size = raw.values.size();
  const bool fits = same_aspect(size, image);
  // Some label tools draw on the stored pixels, and some on the picture as it is shown.
  const bool fits_stored = orientation.changes_anything() && !raw.orientation.changes_anything() &&
                           same_aspect(orientation.upright(size), image);
  if (!fits && !fits_stored) throw of_another_shape(path, size, image);
  const MarkedPixels marked = marked_pixels(raw, label, path);
  MaskFile file{{fits ? marked.pixels : cv::Mat1b(orientation.upright(marked.pixels)), image},
                raw.warnings + marked.warnings};
  if (file.mask.empty()) throw marks_nothing(path);
  if (fits_stored) {
    const char* reading = fits ? "is taken to match the image as it is shown. If it was drawn on "
                                 "the stored pixels, it misses the object: turn it likewise"
                               : "has the shape of the stored pixels, so it is turned likewise";
    file.warnings << QString("The image has EXIF orientation %1 (%2), and its mask “%3” %4.")
                         .arg(QString::number(orientation.exif), orientation.text(), path, reading);
  }
  return file;
}

}  // namespace

MaskFile read_mask_file(const QString& path, cv::Size image, Orientation orientation,
                        std::optional<int> label) {
  return fitted_mask(read_raw_image(path), path, image, orientation, label);
}

MaskFile to_mask(const RawImage& pixels, const QString& name, cv::Size image) {
  return fitted_mask(pixels, name, image, {}, {});
}

Mask binary_mask(const cv::Mat1b& pixels, const QString& name, cv::Size image) {
  if (!same_aspect(pixels.size(), image)) throw of_another_shape(name, pixels.size(), image);
  Mask mask(pixels, image);
  if (mask.empty()) throw marks_nothing(name);
  return mask;
}

Mask read_mask(const QString& path, cv::Size image) {
  return read_mask_file(path, image).mask;
}

}  // namespace ads
