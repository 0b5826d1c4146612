#pragma once

#include <optional>

#include "core/image/raw_image.h"

namespace ads {

struct MarkedPixels {
  cv::Mat1b pixels;  // 255 is object.
  QStringList warnings = {};
};

// The object that a mask file marks: by the rule of docs/formats.md, or else the one `label`, as
// parse_label() gives it. Throws an Error if the file has no such label.
MarkedPixels marked_pixels(const RawImage& raw, std::optional<int> label, const QString& name);

}  // namespace ads
