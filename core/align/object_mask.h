#pragma once

#include <opencv2/core.hpp>

namespace ads {

struct MainObject {
  cv::Mat1b region;    // 255 on it; all 0 where there is none.
  double rivalry = 0;  // The weight of the next best thing relative to its own, within [0, 1].
};

// The one connected thing that `logits` (log-odds of "object") believe in most, with the small
// pieces near it.
MainObject main_object(const cv::Mat1f& logits);

// A soft mask at the size of `rgb`, from coarser `logits`. Doubtful pixels side with the
// neighbours that have their colour, which moves the outline onto the picture's edges.
cv::Mat1b snapped_to_edges(const cv::Mat1f& logits, const cv::Mat3b& rgb);

}  // namespace ads
