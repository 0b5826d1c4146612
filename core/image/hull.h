#pragma once

#include "core/image/mask.h"

namespace ads {

// The convex hull of the points that are not NaN. It is empty if they enclose nothing.
Mask hull_mask(const std::vector<Point>& points, cv::Size image);

}  // namespace ads
