#pragma once

#include "core/measure/comparison.h"

namespace ads {

// A perceptually uniform colour map from 0 to `top`.
struct ColourScale {
  enum class Quantity { squared_error, surface_error, displacement };
  Quantity quantity;
  double top;
  bool locked = false;  // By the user, and so the same for every pair.

  cv::Mat3b colours(const cv::Mat1f& values) const;
  QString label() const;
};

// The top of the colour bar that suits this pair: a round number above most of its errors.
// It is the same with the light matched, so that the two maps compare.
double heatmap_range(const Comparison& comparison);

// The squared error on the object from 0 to `range`, over the dimmed target; on the measuring grid.
cv::Mat3b heatmap(const Comparison& comparison, double range, bool match_light = false);

// The squared error of the unaligned images, everywhere: what `mse` averages.
cv::Mat3b unaligned_heatmap(const Comparison& comparison, double range);

struct DisplacementMap {
  cv::Mat3b picture;  // On the measuring grid.
  ColourScale scale;
};

// How far the spline moves each part of the object, in target pixels, over the deformed source.
// Without a `range`, the colour bar ends at a round number that suits the pair.
DisplacementMap displacement_map(const Comparison& comparison, std::optional<double> range = {});

}  // namespace ads
