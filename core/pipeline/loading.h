#pragma once

#include "core/image/image_file.h"
#include "core/image/mask_file.h"
#include "core/pipeline/pair_spec.h"

// The first stage: from files or pictures to pixels.
namespace ads {

struct LoadedImage {
  ImageSpec spec = {};
  Image image = {};  // Empty for an empty spec.
  std::optional<Mask> mask = {};
  // Both are empty where nothing needs to recognise the content.
  QString sha256 = {};           // Of the file's bytes, or of the picture's pixels.
  QString mask_sha256 = {};      // Of the mask's pixels.
  Orientation orientation = {};  // The file's.
  QStringList warnings = {};
  QStringList mask_warnings = {};
  double least_white = 0;  // These two are as in ImageFile.
  White white = {};
};

using LoadedPair = BySide<LoadedImage>;

BySide<cv::Size> sizes_of(const LoadedPair& images);
Inputs inputs_of(const LoadedPair& images);

// These throw an Error that names the file and the cause.
ImageFile load_image(const ImageSpec& spec, const White& shared);
std::optional<MaskFile> load_mask(const ImageSpec& spec, cv::Size image, Orientation orientation);
QString sha256_of(const ImageSpec& spec);

QString sha256_of(const Mask& mask);

}  // namespace ads
