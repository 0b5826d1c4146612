#include "core/image/resample.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "core/image/prefilter.h"

namespace ads {

cv::Size reduced(cv::Size size, int longest) {
  const double factor =
      std::min(1.0, longest / static_cast<double>(std::max(size.width, size.height)));
  return {std::max(1, cvRound(size.width * factor)), std::max(1, cvRound(size.height * factor))};
}

cv::Mat resample(const cv::Mat& image, const cv::Mat2f& points,
                 const cv::Matx22d& image_from_result, Beyond beyond) {
  const Prefilter filter = prefilter_for(image.size(), points, image_from_result);
  const cv::Mat2f map = transformed_points(filter.filtered_from_image, points);
  cv::Mat result;
  const int interpolation = image.channels() == 1 ? cv::INTER_LINEAR : cv::INTER_CUBIC;
  cv::remap(filter(image), result, map, cv::noArray(), interpolation, cv::BORDER_REPLICATE);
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
  // Several times faster than cv::inRange, which every sample of a mask would wait for.
  const cv::Point2f last = cv::Point2f(size.width, size.height) - cv::Point2f(0.5F, 0.5F);
  cv::Mat1b result(points.size());
  for (int y = 0; y < points.rows; ++y) {
    std::transform(points[y], points[y] + points.cols, result[y], [last](const cv::Vec2f& p) {
      return p[0] >= -0.5F && p[0] <= last.x && p[1] >= -0.5F && p[1] <= last.y ? 255 : 0;
    });
  }
  return result;
}

}  // namespace ads
