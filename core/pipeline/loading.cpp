#include "core/pipeline/loading.h"

#include "core/base/files.h"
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
  QStringList warnings =
      source.warnings + source.mask_warnings + target.warnings + target.mask_warnings;
  warnings.removeDuplicates();
  return {{source.spec.path, source.image},
          {target.spec.path, target.image},
          source.spec.mask.path,
          source.mask,
          warnings,
          target.mask,
          {source.spec.mask.automatic, target.spec.mask.automatic}};
}

ImageFile load_image(const ImageSpec& spec, const White& shared) {
  ImageFile file = spec.on_disk()
                       ? read_image_file(spec.path, shared)
                       : ImageFile{to_image(spec.plain_picture(), spec.path), {}, spec.warnings};
  if (spec.mirrored) file.image = mirrored(file.image);
  return file;
}

std::optional<MaskFile> load_mask(const ImageSpec& spec, cv::Size image, Orientation orientation) {
  const MaskSpec& from = spec.mask;
  if (from.empty()) return std::nullopt;
  if (!from.saved.empty()) return MaskFile{{from.saved.pixels(), image}};
  MaskFile file = from.names_file() ? read_mask_file(from.path, image, orientation, from.label)
                                    : to_mask(*from.pixels, from.path, image);
  if (spec.mirrored) file.mask = mirrored(file.mask);
  return file;
}

QString sha256_of(const ImageSpec& spec) {
  if (!spec.on_disk()) return sha256_of_pixels(view_of(spec.plain_picture()));
  check_image(spec.path);  // What is no image may be of any size.
  return sha256_of_file(spec.path);
}

QString sha256_of(const Mask& mask) {
  return sha256_of_pixels(mask.pixels());
}

}  // namespace ads
