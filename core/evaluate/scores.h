#pragma once

#include "core/measure/comparison.h"

namespace ads {

// The L of PCK: the longer side of the box around the source's keypoints, or of the source image.
enum class PckLength { box, image };

// How far each target keypoint, mapped into the source, lands from its partner.
struct KeypointErrors {
  ByStage<std::vector<float>> pixels;  // For each keypoint that both images have.
  double box_length = 0;
  double image_length = 0;

  // The share within α·L.
  double pck(Stage stage, double alpha, PckLength length = PckLength::box) const;
};

// None where no keypoint is in both images. A missing point is NaN.
std::optional<KeypointErrors> keypoint_errors(const Comparison& comparison,
                                              const std::vector<Point>& in_source,
                                              const std::vector<Point>& in_target);

// The IoU of the source's true outline, warped, with the target's. None without both outlines.
std::optional<ByStage<double>> mask_transfer(const Comparison& comparison,
                                             const std::vector<Point>& source_outline,
                                             const std::vector<Point>& target_outline);

// Pearson's r; none for fewer than three values or where either side is constant.
std::optional<double> correlation(const std::vector<double>& x, const std::vector<double>& y);

}  // namespace ads
