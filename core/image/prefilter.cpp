#include "core/image/prefilter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

constexpr int kManyPixels = 500'000;

// The Gaussian that takes one pixel's footprint to that of `shrink` pixels.
double antialias_sigma(double shrink) {
  return 0.45 * std::sqrt(std::max(shrink * shrink - 1, 1e-6));
}

// The part of an image that filtering and sampling at `points` can touch; never empty.
cv::Rect touched(const cv::Mat2f& points, Point shrink, cv::Size size) {
  std::array<cv::Mat, 2> axes;
  cv::split(points, axes.data());
  const auto range = [](const cv::Mat& values, double factor, int length) {
    double low = 0;
    double high = 0;
    cv::minMaxLoc(values, &low, &high);
    const double margin = 4 + 3 * factor;
    return cv::Range(static_cast<int>(std::clamp(low - margin, 0.0, length - 1.0)),
                     static_cast<int>(std::clamp(high + margin, 0.0, length - 1.0)) + 1);
  };
  const cv::Range x = range(axes[0], shrink.x, size.width);
  const cv::Range y = range(axes[1], shrink.y, size.height);
  return {x.start, y.start, x.size(), y.size()};
}

}  // namespace

cv::Mat Prefilter::operator()(const cv::Mat& image) const {
  cv::Mat pixels = image(part);
  for (const auto& [used, smaller] : averages) {
    const cv::Mat larger = std::exchange(pixels, {})(cv::Rect({}, used));
    cv::resize(larger, pixels, smaller, 0, 0, cv::INTER_AREA);
  }
  if (!sigma) return pixels;
  cv::Mat blurred;
  cv::GaussianBlur(pixels, blurred, {}, sigma->x, sigma->y, cv::BORDER_REPLICATE);
  return blurred;
}

Prefilter prefilter_for(cv::Size size, const cv::Mat2f& points,
                        const cv::Matx22d& image_from_result) {
  const cv::Matx22d& m = image_from_result;
  Point shrink(std::hypot(m(0, 0), m(0, 1)), std::hypot(m(1, 0), m(1, 1)));
  Prefilter filter{touched(points, shrink, size)};
  filter.filtered_from_image = translation(-Point(filter.part.tl()));
  size = filter.part.size();
  const auto average = [&](cv::Size used, cv::Size smaller) {
    filter.averages.push_back({used, smaller});
    filter.filtered_from_image = resizing(smaller, used) * filter.filtered_from_image;
    shrink = resizing(smaller, used).linear * shrink;
    size = smaller;
  };
  // OpenCV halves several times faster than it shrinks by any other factor.
  while (std::min(shrink.x, shrink.y) > 3 && size.area() > kManyPixels) {
    const cv::Size half = size / 2;
    if (half.empty()) break;
    average(half * 2, half);
  }
  // Averaging boxes first keeps the Gaussian short, and the time linear in the image's size.
  if (shrink.x > 3 || shrink.y > 3) {
    average(size, {cvCeil(size.width / std::max(1.0, shrink.x / 2)),
                   cvCeil(size.height / std::max(1.0, shrink.y / 2))});
  }
  if (shrink.x > 1.05 || shrink.y > 1.05) {
    filter.sigma =
        Point(antialias_sigma(std::min(shrink.x, 4.0)), antialias_sigma(std::min(shrink.y, 4.0)));
  }
  return filter;
}

}  // namespace ads
