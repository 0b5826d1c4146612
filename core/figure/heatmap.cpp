#include "core/figure/heatmap.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace ads {

double heatmap_range(const Comparison& comparison) {
  const double wanted = std::clamp(4 * comparison.measures.object.a.value_or(0), 0.01, 1.0);
  const double decade = std::pow(10, std::floor(std::log10(wanted)));
  for (const double step : {1, 2, 5}) {
    if (step * decade >= wanted) return step * decade;
  }
  return 10 * decade;
}

cv::Mat3b heatmap(const Comparison& comparison, double range) {
  const Pictures& pictures = comparison.pictures;
  cv::Mat1b level;
  pictures.error.convertTo(level, CV_8U, 255 / range);
  cv::Mat3b colours;
  cv::applyColorMap(level, colours, cv::COLORMAP_INFERNO);
  cv::cvtColor(colours, colours, cv::COLOR_BGR2RGB);

  cv::Mat1b grey;
  cv::cvtColor(pictures.target, grey, cv::COLOR_RGB2GRAY);
  cv::Mat3b picture;
  cv::cvtColor(grey * 0.25 + 60, picture, cv::COLOR_GRAY2RGB);
  colours.copyTo(picture, pictures.warped_mask);
  return picture;
}

}  // namespace ads
