#pragma once

#include <optional>

#include <QStringList>

#include "core/image/mask.h"
#include "core/image/raw_image.h"

namespace ads {

struct MaskFile {
  Mask mask;
  QStringList warnings = {};  // Sentences on what the file left open, and how it was read.
};

// Reads the mask of an image of size `image`, at any resolution of the same shape, by the rule of
// docs/formats.md. `orientation` is the image file's, and `label` one that parse_label() gave.
// Throws an Error if the mask is empty or of another shape.
MaskFile read_mask_file(const QString& path, cv::Size image, Orientation orientation = {},
                        std::optional<int> label = {});
Mask read_mask(const QString& path, cv::Size image);

// For a mask that has no file. `name` appears in errors.
MaskFile to_mask(const RawImage& pixels, const QString& name, cv::Size image);
// Likewise, where 255 is known to be the object and 0 the rest, so that no rule is needed.
Mask binary_mask(const cv::Mat1b& pixels, const QString& name, cv::Size image);

}  // namespace ads
