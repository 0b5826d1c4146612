#include "core/teapot/raster.h"

#include <algorithm>
#include <limits>

namespace ads {
namespace {

float doubled_area(const cv::Vec3f& a, const cv::Vec3f& b, const cv::Vec3f& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

}  // namespace

cv::Vec3f corner_shares(const std::vector<cv::Vec3f>& vertices, const cv::Vec3i& triangle, int x,
                        int y) {
  const cv::Vec3f p(static_cast<float>(x), static_cast<float>(y), 0);
  const cv::Vec3f& a = vertices[triangle[0]];
  const cv::Vec3f& b = vertices[triangle[1]];
  const cv::Vec3f& c = vertices[triangle[2]];
  return cv::Vec3f(doubled_area(p, b, c), doubled_area(p, c, a), doubled_area(p, a, b)) /
         doubled_area(a, b, c);
}

Raster rasterise(const std::vector<cv::Vec3f>& vertices, const std::vector<cv::Vec3i>& triangles,
                 cv::Size size) {
  Raster raster{cv::Mat1i(size, -1), cv::Mat1f(size, std::numeric_limits<float>::lowest())};
  for (int index = 0; index < std::ssize(triangles); ++index) {
    const cv::Vec3f& a = vertices[triangles[index][0]];
    const cv::Vec3f& b = vertices[triangles[index][1]];
    const cv::Vec3f& c = vertices[triangles[index][2]];
    if (std::abs(doubled_area(a, b, c)) < 1e-9) continue;
    const auto [left, right] = std::minmax({a[0], b[0], c[0]});
    const auto [top, bottom] = std::minmax({a[1], b[1], c[1]});
    for (int y = std::max(0, cvCeil(top)); y <= std::min(size.height - 1, cvFloor(bottom)); ++y) {
      for (int x = std::max(0, cvCeil(left)); x <= std::min(size.width - 1, cvFloor(right)); ++x) {
        const cv::Vec3f shares = corner_shares(vertices, triangles[index], x, y);
        const float nearness = shares.dot({a[2], b[2], c[2]});
        if (std::min({shares[0], shares[1], shares[2]}) < 0 || nearness <= raster.nearness(y, x)) {
          continue;
        }
        raster.nearness(y, x) = nearness;
        raster.triangle(y, x) = index;
      }
    }
  }
  return raster;
}

}  // namespace ads
