#pragma once

#include "core/pipeline/pair_spec.h"

// Pixels from the library and from Python, which are read as a TIFF of the same values would be.
// An array is grey, RGB or RGBA, of depth CV_8U, CV_8S, CV_16U, CV_32S or CV_32F, and is copied.
namespace ads {

// Floats in memory run from 0 to the white that was given, or else to 1.
double white_of_floats(const White& white);
// That range, with some overshoot.
std::pair<double, double> range_of_floats(const White& white);

// Throws an Error for floats that are not finite, or of which more than a few leave that range.
// Normalised tensors are so common that a guess would mostly be wrong.
void check_array(const cv::Mat& array, const QString& name, const White& white);

// Checks each array that is not empty, and makes it that side's image. The other side's file must
// be named by then, since the two share their white.
void use_arrays(PairSpec& pair, const BySide<cv::Mat>& arrays);

// Likewise for images that are all held against each other. `white` is guessed from the arrays if
// they need one and it has none.
std::vector<ImageSpec> images_of_arrays(const std::vector<std::pair<QString, cv::Mat>>& named,
                                        White& white);

MaskSpec mask_of_array(const cv::Mat& array, const QString& name);

}  // namespace ads
