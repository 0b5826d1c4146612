#pragma once

#include <ads/ads.h>

#include "core/pipeline/pair_spec.h"

namespace ads {

// A copy of a caller's pixels under that name. Throws an Error unless they describe an image.
ImageSpec image_of(const Comparer::Pixels& pixels, const QString& name);

}  // namespace ads
