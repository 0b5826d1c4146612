#include "core/features/sift.h"

#include <algorithm>
#include <cmath>

#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"

namespace ads {

SiftFeatures SiftFeatures::within(const Mask& mask) const {
  SiftFeatures kept{{}, {}, pixel};
  const Affine mask_from_image = resizing(mask.pixels().size(), mask.image_size());
  const cv::Rect bounds({}, mask.pixels().size());
  for (int i = 0; i < descriptors.rows; ++i) {
    const cv::Point at = mask_from_image(points[i]);
    if (!bounds.contains(at) || mask.pixels()(at) < 128) continue;
    kept.points.push_back(points[i]);
    kept.descriptors.push_back(descriptors.row(i));
  }
  return kept;
}

SiftFeatures find_sift(const cv::Mat3b& rgb, const SiftOptions& options) {
  const double factor = std::sqrt(options.pixels / static_cast<double>(rgb.total()));
  const cv::Size size = reduced(rgb.size(), cvCeil(factor * std::max(rgb.cols, rgb.rows)));
  cv::Mat1b grey;
  cv::cvtColor(resized(rgb, size), grey, cv::COLOR_RGB2GRAY);
  std::vector<cv::KeyPoint> keypoints;
  cv::Mat descriptors;
  cv::SIFT::create(options.count, 3, options.contrast)
      ->detectAndCompute(grey, {}, keypoints, descriptors);

  const Affine image_from_grey = resizing(rgb.size(), size);
  SiftFeatures features{{}, descriptors, image_from_grey.mean_scale()};
  for (int i = 0; i < descriptors.rows; ++i) {
    // OpenCV's SIFT reports every point a quarter of a pixel too far right and down.
    features.points.push_back(image_from_grey(Point(keypoints[i].pt) - Point(0.25, 0.25)));
    // Square roots of shares (RootSIFT) compare better than the counts themselves.
    const cv::Mat row = descriptors.row(i);
    cv::sqrt(row / std::max(cv::sum(row)[0], 1.0), row);
  }
  return features;
}

}  // namespace ads
