#pragma once

#include <QString>

#include "core/image/mask.h"

namespace ads {

// Reads the mask of an image of size `image`, at any resolution of the same shape. The object is
// the opaque part, or else the lighter part: 0/1, 0/255 and label colours all work. Throws an
// Error if the mask is empty or of another shape.
Mask read_mask(const QString& path, cv::Size image);

}  // namespace ads
