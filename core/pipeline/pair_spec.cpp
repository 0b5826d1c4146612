#include "core/pipeline/pair_spec.h"

#include <QColorSpace>
#include <QFileInfo>

namespace ads {

void MaskSpec::prefer_file() {
  if (names_file() && QFileInfo::exists(path)) saved = {};
}

bool MaskSpec::operator==(const MaskSpec& other) const {
  return path == other.path && label == other.label && pixels == other.pixels &&
         saved.pixels().data == other.saved.pixels().data;
}

QImage ImageSpec::plain_picture() const {
  QImage plain = picture;
  if (plain.colorSpace().isValid()) plain.convertToColorSpace(QColorSpace::SRgb);
  plain.setColorSpace({});
  return plain.convertToFormat(QImage::Format_RGBA8888);
}

bool ImageSpec::same_image(const ImageSpec& other) const {
  return path == other.path && picture.cacheKey() == other.picture.cacheKey() &&
         mirrored == other.mirrored;
}

QStringList files_of(const BySide<ImageSpec>& images) {
  QStringList paths;
  for (const Side side : kSides) paths << (images[side].on_disk() ? images[side].path : "");
  for (const Side side : kSides)
    paths << (images[side].mask.names_file() ? images[side].mask.path : "");
  return paths;
}

}  // namespace ads
