#include "core/figure/heatmap.h"

#include <algorithm>
#include <cmath>
#include <numeric>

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

cv::Mat3b palette_of(cv::ColormapTypes map) {
  cv::Mat1b levels(1, 256);
  std::iota(levels.begin(), levels.end(), 0);
  cv::Mat3b palette;
  cv::applyColorMap(levels, palette, map);
  cv::cvtColor(palette, palette, cv::COLOR_BGR2RGB);
  return palette;
}

// `colours` on the object, with a soft edge, and `photograph` in dim grey around it.
cv::Mat3b on_dimmed(const cv::Mat3b& colours, const cv::Mat1b& object,
                    const cv::Mat3b& photograph) {
  cv::Mat1b grey;
  cv::cvtColor(photograph, grey, cv::COLOR_RGB2GRAY);
  grey.convertTo(grey, CV_8U, 0.25, 48);
  cv::Mat3b picture;
  cv::cvtColor(grey, picture, cv::COLOR_GRAY2RGB);
  cv::Mat1b inner;
  cv::GaussianBlur(object, inner, {3, 3}, 0.6);
  const cv::Rect box = cv::boundingRect(inner);
  for (int y = box.y; y < box.br().y; ++y) {
    cv::Vec3b* row = picture[y];
    const cv::Vec3b* colour = colours[y];
    const uchar* share = inner[y];
    for (int x = box.x; x < box.br().x; ++x) {
      if (share[x] == 255) {
        row[x] = colour[x];
      } else if (share[x] > 0) {
        row[x] = (cv::Vec3i(colour[x]) * share[x] + cv::Vec3i(row[x]) * (255 - share[x])) / 255;
      }
    }
  }
  return picture;
}

}  // namespace

cv::Mat3b ColourScale::colours(const cv::Mat1f& values) const {
  cv::Mat1b level;
  values.convertTo(level, CV_8U, 255 / top);
  static const std::array kPalettes{palette_of(cv::COLORMAP_INFERNO),
                                    palette_of(cv::COLORMAP_VIRIDIS)};
  const cv::Vec3b* palette = kPalettes.at(quantity == Quantity::displacement ? 1 : 0)[0];
  cv::Mat3b result(level.size());
  std::transform(level[0], level[0] + level.total(), result[0],
                 [palette](uchar index) { return palette[index]; });
  return result;
}

QString ColourScale::label() const {
  if (quantity == Quantity::displacement) return "moved, px";
  return QString("squared error") + (quantity == Quantity::surface_error ? ", light matched" : "") +
         (locked ? ", locked" : "");
}

double heatmap_range(const Comparison& comparison) {
  return round_number_above(std::clamp(3 * comparison.measures.object.a.value_or(0), 0.01, 1.0));
}

cv::Mat3b heatmap(const Comparison& comparison, double range, bool match_light) {
  const Pictures& pictures = comparison.pictures;
  const ColourScale scale{ColourScale::Quantity::squared_error, range};
  return on_dimmed(scale.colours(match_light ? pictures.surface_error : pictures.error),
                   pictures.warped_mask, pictures.target);
}

cv::Mat3b unaligned_heatmap(const Comparison& comparison, double range) {
  const Pictures& pictures = comparison.pictures;
  const ColourScale scale{ColourScale::Quantity::squared_error, range};
  return scale.colours(squared_error(pictures.source[Stage::unaligned].rgb, pictures.target));
}

DisplacementMap displacement_map(const Comparison& comparison, std::optional<double> range) {
  const Pictures& pictures = comparison.pictures;
  const cv::Size grid = pictures.target.size();
  const Warp bend{{}, comparison.source_from_target.spline};
  const cv::Mat2f shift(
      source_points(bend, pictures.target_from_grid, grid) -
      source_points({{}, comparison.posed.spline}, pictures.target_from_grid, grid));
  std::array<cv::Mat, 2> axes;
  cv::split(shift, axes.data());
  cv::Mat1f length;
  cv::magnitude(axes[0], axes[1], length);

  const double longest = cv::norm(length, cv::NORM_INF, pictures.warped_mask);
  const ColourScale scale{ColourScale::Quantity::displacement,
                          range.value_or(round_number_above(std::max(1.0, 0.8 * longest)))};
  return {
      on_dimmed(scale.colours(length), pictures.warped_mask, pictures.source[Stage::deformed].rgb),
      scale};
}

}  // namespace ads
