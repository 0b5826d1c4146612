#pragma once

#include "core/measure/comparison.h"

namespace ads::test {

// A pose about a picture's centre. The shift is in units of its longer side.
Affine posed(cv::Size size, double scale, double degrees, Point shift, bool mirrored = false);

// `picture` moved by a known pose, on a grey canvas of the same size.
cv::Mat3b moved(const cv::Mat3b& picture, const Affine& target_from_source);

Inputs inputs_of(const cv::Mat3b& source, const cv::Mat3b& target);

struct PoseError {
  double degrees = 0;  // 180 for the wrong hand.
  double area = 0;     // Relative.
  double shift = 0;    // Of (tx, ty).
};

PoseError pose_error(const Comparison& comparison, const Affine& true_target_from_source);

double median(std::vector<double> values);

}  // namespace ads::test
