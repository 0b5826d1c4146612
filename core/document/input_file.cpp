#include "core/document/input_file.h"

#include <QColorSpace>
#include <QFileInfo>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/image/mask_file.h"
#include "core/image/orientation.h"

namespace ads {
namespace {

// In a form that PNG keeps exactly, so that a saved comparison reopens with the same pixels.
QImage in_plain_srgb(QImage picture) {
  if (picture.colorSpace().isValid()) picture.convertToColorSpace(QColorSpace::SRgb);
  picture.setColorSpace({});
  return picture.convertToFormat(QImage::Format_RGBA8888);
}

QString pixel_hash(const QImage& picture) {
  const auto* bytes = reinterpret_cast<const char*>(picture.constBits());
  return sha256(QByteArray::fromRawData(bytes, picture.sizeInBytes()));
}

}  // namespace

bool InputFile::operator==(const InputFile& other) const {
  return path == other.path && picture.cacheKey() == other.picture.cacheKey() &&
         mirrored == other.mirrored && mask_path == other.mask_path;
}

LoadedInput load_input(const InputFile& file) {
  LoadedInput loaded{file, {}, {}, {}};
  if (file.empty()) return loaded;
  Image image;
  if (file.on_disk()) {
    image = read_image(file.path);
    loaded.sha256 = sha256_of_file(file.path);
  } else {
    loaded.file.picture = in_plain_srgb(file.picture);
    image = to_image(loaded.file.picture, file.path);
    loaded.sha256 = pixel_hash(loaded.file.picture);
  }
  loaded.image = file.mirrored ? mirrored(image) : image;

  if (file.mask_path.isEmpty()) return loaded;
  if (!file.saved_mask.empty() && !QFileInfo::exists(file.mask_path)) {
    loaded.mask = Mask(file.saved_mask.pixels(), image.size());
  } else {
    const Mask mask = read_mask(file.mask_path, image.size());
    loaded.mask = file.mirrored ? mirrored(mask) : mask;
  }
  return loaded;
}

Inputs inputs_of(const LoadedPair& pair) {
  return {{pair.source.file.path, pair.source.image},
          {pair.target.file.path, pair.target.image},
          pair.source.file.mask_path,
          pair.source.mask};
}

}  // namespace ads
