#pragma once

#include "core/measure/comparison.h"

namespace ads {

// A perceptually uniform colour map from bottom() to `top`. Growth is the logarithm of an area
// factor, on a map that diverges from 0.
struct ColourScale {
  enum class Quantity { squared_error, surface_error, displacement, growth };
  Quantity quantity;
  double top;
  bool locked = false;  // By the user, and so the same for every pair.

  double bottom() const { return quantity == Quantity::growth ? -top : 0; }
  cv::Mat3b colours(const cv::Mat1f& values) const;
  QString label() const;
  std::array<QString, 2> end_labels() const;
};

// The least of 1, 2, 5, 10, 20… and their tenths that reaches `wanted`.
double round_number_above(double wanted);

// `colours` on the object, with a soft edge, and `photograph` in dim grey around it.
cv::Mat3b on_dimmed(const cv::Mat3b& colours, const cv::Mat1b& object, const cv::Mat3b& photograph);

// The top of the colour bar that suits this pair: a round number above most of its errors.
// It is the same with the light matched, so that the two maps compare.
double heatmap_range(const Comparison& comparison);

// The squared error on the object from 0 to `range`, over the dimmed target; on the measuring grid.
cv::Mat3b heatmap(const Comparison& comparison, double range, bool match_light = false);

// The squared error of the unaligned images, everywhere: what `mse` averages.
cv::Mat3b unaligned_heatmap(const Comparison& comparison, double range);

}  // namespace ads
