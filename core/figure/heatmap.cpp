#include "core/figure/heatmap.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

cv::Mat3b palette_of(cv::ColormapTypes map) {
  cv::Mat1b levels(1, 256);
  std::iota(levels.begin(), levels.end(), 0);
  cv::Mat3b palette;
  cv::applyColorMap(levels, palette, map);
  cv::cvtColor(palette, palette, cv::COLOR_BGR2RGB);
  return palette;
}

// Blue through white to red, in even steps of L*a*b*.
cv::Mat3b diverging_palette() {
  cv::Mat3f stops({1, 3}, {{0.13F, 0.35F, 0.72F}, {0.96F, 0.96F, 0.96F}, {0.75F, 0.12F, 0.16F}});
  cv::cvtColor(stops, stops, cv::COLOR_RGB2Lab);
  cv::Mat3f steps(1, 256);
  for (int i = 0; i < steps.cols; ++i) {
    const float from_middle = std::abs(2.0F * i / (steps.cols - 1) - 1);
    steps(i) = stops(1) + from_middle * (stops(2 * i < steps.cols ? 0 : 2) - stops(1));
  }
  cv::cvtColor(steps, steps, cv::COLOR_Lab2RGB);
  cv::Mat3b palette;
  steps.convertTo(palette, CV_8U, 255);
  return palette;
}

}  // namespace

double round_number_above(double wanted) {
  const double decade = std::pow(10, std::floor(std::log10(wanted)));
  for (const double step : {1, 2, 5}) {
    if (step * decade >= wanted) return step * decade;
  }
  return 10 * decade;
}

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

cv::Mat3b ColourScale::colours(const cv::Mat1f& values) const {
  cv::Mat1b level;
  const double steps = 255 / (top - bottom());
  values.convertTo(level, CV_8U, steps, -bottom() * steps);
  static const cv::Mat3b kOfErrors = palette_of(cv::COLORMAP_INFERNO);
  static const std::array kPalettes{kOfErrors, kOfErrors, palette_of(cv::COLORMAP_VIRIDIS),
                                    diverging_palette()};
  const cv::Vec3b* palette = kPalettes.at(static_cast<size_t>(quantity))[0];
  cv::Mat3b result(level.size());
  std::transform(level[0], level[0] + level.total(), result[0],
                 [palette](uchar index) { return palette[index]; });
  return result;
}

QString ColourScale::label() const {
  if (quantity == Quantity::displacement) return "moved, target pixels";
  if (quantity == Quantity::growth) return "area: shrank, grew";
  return QString("squared error") + (quantity == Quantity::surface_error ? ", light matched" : "") +
         (locked ? ", locked" : "");
}

std::array<QString, 2> ColourScale::end_labels() const {
  if (quantity != Quantity::growth) return {"0", "≥ " + QString::number(top)};
  return {QString::number(std::exp(-top), 'g', 2) + "×",
          QString::number(std::exp(top), 'g', 3) + "×"};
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

}  // namespace ads
