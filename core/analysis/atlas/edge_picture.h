#pragma once

#include <opencv2/core.hpp>

#include "core/geometry/affine.h"

namespace ads {

// The edges of a picture, whatever their colour, sign and contrast: the doubled angle of the
// structure tensor in two channels, and its strength in the third.
struct EdgePicture {
  // An object of `size` pixels in `rgb` gets `resolution` pixels here.
  EdgePicture(const cv::Mat3b& rgb, double size, double resolution);

  cv::Mat3f edges;
  Affine edges_from_rgb;
};

// 1 less the correlation of two pictures' edges, on and beside an object of that size in both.
double edge_misfit(const cv::Mat3b& a, const cv::Mat3b& b, const cv::Mat1b& object, double size);

}  // namespace ads
