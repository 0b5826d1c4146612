#include "core/image/resample.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

constexpr size_t kManyPixels = 500'000;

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

// A filtered part of an image, ready to be sampled.
struct Prefiltered {
  cv::Mat pixels;
  Affine from_image;
};

Prefiltered prefilter(const cv::Mat& image, const cv::Rect& part, Point shrink) {
  Prefiltered result{image(part), translation(-Point(part.tl()))};
  const auto average = [&](cv::Size used, cv::Size smaller) {
    const cv::Mat larger = std::exchange(result.pixels, {})(cv::Rect({}, used));
    cv::resize(larger, result.pixels, smaller, 0, 0, cv::INTER_AREA);
    result.from_image = resizing(smaller, used) * result.from_image;
    shrink = resizing(smaller, used).linear * shrink;
  };
  // OpenCV halves several times faster than it shrinks by any other factor.
  while (std::min(shrink.x, shrink.y) > 3 && result.pixels.total() > kManyPixels) {
    const cv::Size half = result.pixels.size() / 2;
    if (half.empty()) break;
    average(half * 2, half);
  }
  // Averaging boxes first keeps the Gaussian short, and the time linear in the image's size.
  if (shrink.x > 3 || shrink.y > 3) {
    const cv::Size size = result.pixels.size();
    average(size, {cvCeil(size.width / std::max(1.0, shrink.x / 2)),
                   cvCeil(size.height / std::max(1.0, shrink.y / 2))});
  }
  if (shrink.x > 1.05 || shrink.y > 1.05) {
    cv::Mat blurred;
    cv::GaussianBlur(result.pixels, blurred, {}, antialias_sigma(std::min(shrink.x, 4.0)),
                     antialias_sigma(std::min(shrink.y, 4.0)), cv::BORDER_REPLICATE);
    result.pixels = blurred;
  }
  return result;
}

}  // namespace

cv::Size reduced(cv::Size size, int longest) {
  const double factor =
      std::min(1.0, longest / static_cast<double>(std::max(size.width, size.height)));
  return {std::max(1, cvRound(size.width * factor)), std::max(1, cvRound(size.height * factor))};
}

cv::Mat resample(const cv::Mat& image, const cv::Mat2f& points,
                 const cv::Matx22d& image_from_result, Beyond beyond) {
  const cv::Matx22d& m = image_from_result;
  const Point shrink(std::hypot(m(0, 0), m(0, 1)), std::hypot(m(1, 0), m(1, 1)));
  const Prefiltered filtered = prefilter(image, touched(points, shrink, image.size()), shrink);

  const cv::Mat2f map = transformed_points(filtered.from_image, points);
  cv::Mat result;
  const int interpolation = image.channels() == 1 ? cv::INTER_LINEAR : cv::INTER_CUBIC;
  cv::remap(filtered.pixels, result, map, cv::noArray(), interpolation, cv::BORDER_REPLICATE);
  if (beyond == Beyond::zero) result.setTo(0, ~inside(points, image.size()));
  return result;
}

cv::Mat resample(const cv::Mat& image, const Affine& image_from_result, cv::Size result,
                 Beyond beyond) {
  return resample(image, source_points({image_from_result}, {}, result), image_from_result.linear,
                  beyond);
}

cv::Mat resized(const cv::Mat& image, cv::Size result) {
  if (result == image.size()) return image;
  return resample(image, resizing(image.size(), result), result);
}

cv::Mat1b inside(const cv::Mat2f& points, cv::Size size) {
  cv::Mat1b result;
  cv::inRange(points, cv::Scalar(-0.5, -0.5), cv::Scalar(size.width - 0.5, size.height - 0.5),
              result);
  return result;
}

}  // namespace ads
