#pragma once

#include <QString>

#include "core/geometry/warp.h"

namespace ads {

// Middlebury flow at the target's size: source_from_target(p) − p at each pixel p. Atomic.
void write_flow(const QString& path, const Warp& source_from_target, cv::Size target);

}  // namespace ads
