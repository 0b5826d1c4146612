#include "core/figure/heatmap.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

double round_number_above(double wanted) {
  const double decade = std::pow(10, std::floor(std::log10(wanted)));
  for (const double step : {1, 2, 5}) {
    if (step * decade >= wanted) return step * decade;
  }
  return 10 * decade;
}

// `colours` on the object, with a soft edge, and `photograph` in dim grey around it.
cv::Mat3b on_dimmed(const cv::Mat3b& colours, const cv::Mat1b& object,
                    const cv::Mat3b& photograph) {
  cv::Mat1b grey;
  cv::cvtColor(photograph, grey, cv::COLOR_RGB2GRAY);
  cv::Mat3b picture;
  cv::cvtColor(grey * 0.25 + 48, picture, cv::COLOR_GRAY2RGB);
  cv::Mat1f inner;
  object.convertTo(inner, CV_32F, 1.0 / 255);
  cv::GaussianBlur(inner, inner, {3, 3}, 0.6);
  cv::blendLinear(colours, picture, inner, cv::Mat1f(1 - inner), picture);
  return picture;
}

}  // namespace

cv::Mat3b ColourScale::colours(const cv::Mat1f& values) const {
  cv::Mat1b level;
  values.convertTo(level, CV_8U, 255 / top);
  cv::Mat3b result;
  cv::applyColorMap(
      level, result,
      quantity == Quantity::squared_error ? cv::COLORMAP_INFERNO : cv::COLORMAP_VIRIDIS);
  cv::cvtColor(result, result, cv::COLOR_BGR2RGB);
  return result;
}

QString ColourScale::label() const {
  if (quantity == Quantity::displacement) return "moved, px";
  return locked ? "squared error, locked" : "squared error";
}

double heatmap_range(const Comparison& comparison) {
  return round_number_above(std::clamp(3 * comparison.measures.object.a.value_or(0), 0.01, 1.0));
}

cv::Mat3b heatmap(const Comparison& comparison, double range) {
  const Pictures& pictures = comparison.pictures;
  const ColourScale scale{ColourScale::Quantity::squared_error, range};
  return on_dimmed(scale.colours(pictures.error), pictures.warped_mask, pictures.target);
}

cv::Mat3b unaligned_heatmap(const Comparison& comparison, double range) {
  const Pictures& pictures = comparison.pictures;
  const ColourScale scale{ColourScale::Quantity::squared_error, range};
  return scale.colours(squared_error(pictures.source[Stage::unaligned].rgb, pictures.target));
}

DisplacementMap displacement_map(const Comparison& comparison) {
  const Pictures& pictures = comparison.pictures;
  const cv::Size grid = pictures.target.size();
  const Warp bend{{}, comparison.source_from_target.spline};
  const cv::Mat2f shift(source_points(bend, pictures.target_from_grid, grid) -
                        source_points({}, pictures.target_from_grid, grid));
  std::array<cv::Mat, 2> axes;
  cv::split(shift, axes.data());
  cv::Mat1f length;
  cv::magnitude(axes[0], axes[1], length);

  const double longest = cv::norm(length, cv::NORM_INF, pictures.warped_mask);
  const ColourScale scale{ColourScale::Quantity::displacement,
                          round_number_above(std::max(1.0, 0.8 * longest))};
  return {
      on_dimmed(scale.colours(length), pictures.warped_mask, pictures.source[Stage::deformed].rgb),
      scale};
}

}  // namespace ads
