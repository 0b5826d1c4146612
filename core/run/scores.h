#pragma once

#include "core/formats/pair_list.h"
#include "core/measure/comparison.h"

namespace ads {

// As --pck-length and JSON spell them, in the order of PckLength.
QStringList pck_length_names();
// What L is the longer side of, such as "the source image".
QString pck_length_text(PckLength length);

// How far each target keypoint, mapped into the source, lands from its partner.
struct KeypointErrors {
  ByStage<std::vector<float>> pixels;  // For each keypoint that both images have.
  double box_length = 0;
  double image_length = 0;
  double object_length = 0;  // 0 without a true box.

  auto fields() { return std::tie(pixels.values, box_length, image_length, object_length); }
  // The share within α·L.
  double pck(Stage stage, double alpha, PckLength length = PckLength::box) const;
};

// None where no keypoint is in both images. A missing point is NaN.
std::optional<KeypointErrors> keypoint_errors(const Comparison& comparison,
                                              const std::vector<Point>& in_source,
                                              const std::vector<Point>& in_target,
                                              const std::optional<cv::Rect2d>& source_box = {});

// The measures of shape, taken from the true keypoints and not from a warp: the mean of what an
// affine, or a similarity, leaves of them in the target, over twice their RMS radius there.
struct KeypointShape {
  double d = 0;
  double d_full = 0;
};

// None unless four are in both images, since an affine fits any three, and not all on a line.
std::optional<KeypointShape> keypoint_shape(const std::vector<Point>& in_source,
                                            const std::vector<Point>& in_target);

// The IoU of the source's true outline, warped, with the target's. None without both outlines.
std::optional<ByStage<double>> mask_transfer(const Comparison& comparison,
                                             const std::vector<Point>& source_outline,
                                             const std::vector<Point>& target_outline);

// Pearson's r; none for fewer than three values or where either side is constant.
std::optional<double> correlation(const std::vector<double>& x, const std::vector<double>& y);

// The value that `share` of them do not exceed, interpolated between ranks; none of none.
std::optional<double> percentile(std::vector<double> values, double share);

}  // namespace ads
