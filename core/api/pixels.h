#pragma once

#include <ads/ads.h>
#include <opencv2/core.hpp>

#include "core/base/error.h"

namespace ads {

// A caller's pixels as grey, RGB or RGBA, in place if they can be. Throws an Error with that name
// unless they describe an image.
cv::Mat array_of(const Comparer::Pixels& pixels, const QString& name);

}  // namespace ads
