#include "core/image/hull.h"

#include <opencv2/imgproc.hpp>

namespace ads {

Mask hull_mask(const std::vector<Point>& points, cv::Size image) {
  std::vector<cv::Point2f> placed(points.begin(), points.end());
  std::erase_if(placed, [](cv::Point2f p) { return std::isnan(p.x); });
  std::vector<cv::Point2f> hull;
  if (!placed.empty()) cv::convexHull(placed, hull);
  return {filled_polygon({hull.begin(), hull.end()}, image), image};
}

}  // namespace ads
