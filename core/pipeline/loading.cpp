#include "core/pipeline/loading.h"

#include <QFileInfo>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/image/mask_file.h"
#include "core/image/orientation.h"

namespace ads {
namespace {

QString sha256_of_pixels(const cv::Mat& pixels) {
  const cv::Mat packed = pixels.isContinuous() ? pixels : pixels.clone();
  return sha256(QByteArray::fromRawData(packed.ptr<char>(), packed.total() * packed.elemSize()));
}

}  // namespace

BySide<cv::Size> sizes_of(const LoadedPair& images) {
  return {images.source.image.size(), images.target.image.size()};
}

Inputs inputs_of(const LoadedPair& images) {
  const auto& [source, target] = images;
  return {{source.spec.path, source.image},
          {target.spec.path, target.image},
          source.spec.mask.path,
          source.mask};
}

Image load_image(const ImageSpec& spec) {
  const Image image =
      spec.on_disk() ? read_image(spec.path) : to_image(spec.plain_picture(), spec.path);
  return spec.mirrored ? mirrored(image) : image;
}

std::optional<Mask> load_mask(const ImageSpec& spec, cv::Size image) {
  const MaskSpec& from = spec.mask;
  if (from.empty()) return std::nullopt;
  if (!from.saved.empty()) return Mask(from.saved.pixels(), image);
  const Mask mask =
      from.names_file() ? read_mask(from.path, image) : to_mask(from.picture, from.path, image);
  return spec.mirrored ? mirrored(mask) : mask;
}

QString sha256_of(const ImageSpec& spec) {
  if (!spec.on_disk()) return sha256_of_pixels(view_of(spec.plain_picture()));
  check_image(spec.path);  // What is no image may be of any size.
  return sha256_of_file(spec.path);
}

QString sha256_of(const Mask& mask) {
  return sha256_of_pixels(mask.pixels());
}

FileStamp stamp_of(const QString& path) {
  const QFileInfo info(path);
  return {info.metadataChangeTime(), info.size()};
}

}  // namespace ads
