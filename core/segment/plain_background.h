#pragma once

#include <optional>

#include <opencv2/core.hpp>

namespace ads {

// Where the object lies before a plain background, its outline is where the colour leaves that
// background's, which is known to a fraction of a pixel. `logits` are the log-odds of "object" at
// any resolution, and say which of the things that differ from it are meant. The result is a soft
// mask at the size of `rgb`; none if the background beside the object is not plain.
std::optional<cv::Mat1b> cut_from_plain_background(const cv::Mat3b& rgb, const cv::Mat1f& logits);

// Whether the picture is plain all round its border, and `object` is of clearly another colour.
bool stands_on_plain_background(const cv::Mat3b& rgb, const cv::Mat1b& object);

}  // namespace ads
