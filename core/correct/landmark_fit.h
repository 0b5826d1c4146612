#pragma once

#include "core/correct/corrections.h"

namespace ads {

// A source_from_target that passes through every landmark. Where `found` nearly does so already,
// it is bent only around them. The further it misses most of them, the more it gives way to the
// pose that they imply, and the sooner if the engine itself `doubted` it.
Warp warp_through(const std::vector<Landmark>& landmarks, const Warp& found,
                  const cv::Rect2d& object_in_source, bool doubted);

// Whether that warp is then mostly a pose, from too few landmarks to bend it.
bool leave_no_shape(const std::vector<Landmark>& landmarks, const Warp& found,
                    const cv::Rect2d& object_in_source, bool doubted);

}  // namespace ads
