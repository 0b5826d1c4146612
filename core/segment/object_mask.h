#pragma once

#include <vector>

#include <opencv2/core.hpp>

// From the mask head's `logits`, the log-odds of "object" in coarse cells, to masks.
namespace ads {

// A connected thing, with the small pieces near it.
struct Thing {
  cv::Mat1b region;       // 255 on it, in the logits' cells.
  double prominence = 0;  // By size, belief and place, relative to the first thing's.
};

// The few most prominent things, in that order.
std::vector<Thing> find_things(const cv::Mat1f& logits);

// A soft mask at the size of `rgb`, of the things that lie mostly on `expected`, a rough mask at
// any resolution. Doubtful pixels side with the colours that the two sides show near them, which
// moves the outline onto the picture's edges.
cv::Mat1b object_mask(const cv::Mat1f& logits, const cv::Mat3b& rgb, const cv::Mat1b& expected);

}  // namespace ads
