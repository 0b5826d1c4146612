#pragma once

#include "core/geometry/warp.h"

namespace ads {

// `size`, reduced if need be so that neither side exceeds `longest`.
cv::Size reduced(cv::Size size, int longest);

// What lies beyond an image's edge.
enum class Beyond { edge_colour, zero };

// Samples `image` at `points`, in one interpolation. It is first filtered as far as
// `image_from_result` shrinks it, so that fine detail does not alias.
cv::Mat resample(const cv::Mat& image, const cv::Mat2f& points,
                 const cv::Matx22d& image_from_result, Beyond beyond = Beyond::edge_colour);

cv::Mat resample(const cv::Mat& image, const Affine& image_from_result, cv::Size result,
                 Beyond beyond = Beyond::edge_colour);

cv::Mat resized(const cv::Mat& image, cv::Size result);

// 255 where `points` lie within an image of `size`.
cv::Mat1b inside(const cv::Mat2f& points, cv::Size size);

}  // namespace ads
