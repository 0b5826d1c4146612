#pragma once

#include "core/base/file_writer.h"
#include "core/geometry/warp.h"

namespace ads {

// At the target's size: source_from_target(p) − p at each pixel p.
cv::Mat2f flow_of(const Warp& source_from_target, cv::Size target);

// That as a Middlebury file. Atomic.
void write_flow(FileWriter& file, const Warp& source_from_target, cv::Size target);

// Likewise at the source's size, from each of its pixels to the point of the target that samples
// it. Where a fold leaves none, both values are 1e10, the format's "unknown".
void write_inverse_flow(FileWriter& file, const Warp& source_from_target, cv::Size source);

}  // namespace ads
