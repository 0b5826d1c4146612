#include "core/analysis/atlas/edge_picture.h"

#include <opencv2/imgproc.hpp>

#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {

EdgePicture::EdgePicture(const cv::Mat3b& rgb, double size, double resolution) {
  constexpr double kNoise = 2;             // In grey levels for each pixel.
  constexpr double kContrastReach = 0.03;  // As a share of the size.
  constexpr double kMostSide = 2048;
  const double scale = std::min(resolution / size, kMostSide / std::max(rgb.cols, rgb.rows));
  const cv::Size pixels(cvCeil(rgb.cols * scale), cvCeil(rgb.rows * scale));
  edges_from_rgb = resizing(pixels, rgb.size());
  cv::Mat3f colours(resized(rgb, pixels));
  cv::GaussianBlur(colours, colours, {}, 0.8);
  cv::Mat3f across;
  cv::Mat3f down;
  cv::Sobel(colours, across, -1, 1, 0, 3, 0.125);
  cv::Sobel(colours, down, -1, 0, 1, 3, 0.125);
  edges.create(pixels);
  std::transform(across.begin(), across.end(), down.begin(), edges.begin(),
                 [](const cv::Vec3f& x, const cv::Vec3f& y) {
                   return cv::Vec3f(x.dot(x) - y.dot(y), 2 * x.dot(y), x.dot(x) + y.dot(y)) / 3;
                 });
  cv::Mat1f nearby;
  cv::extractChannel(edges, nearby, 2);
  cv::GaussianBlur(nearby, nearby, {}, kContrastReach * resolution);
  std::transform(edges.begin(), edges.end(), nearby.begin(), edges.begin(),
                 [](const cv::Vec3f& tensor, float energy) {
                   return tensor / std::sqrt((tensor[2] + 1e-3) * (energy + kNoise * kNoise));
                 });
  cv::GaussianBlur(edges, edges, {}, 1);
}

double edge_misfit(const cv::Mat3b& a, const cv::Mat3b& b, const cv::Mat1b& object, double size) {
  constexpr double kResolution = 64;
  const auto centred = [&](const cv::Mat3b& rgb) {
    const cv::Mat3f edges = EdgePicture(rgb, size, kResolution).edges;
    const cv::Mat1b counted = dilated_by_square(resized(object, edges.size()) > 0, 2);
    cv::Mat3f result(edges.size(), cv::Vec3f());
    cv::subtract(edges, cv::mean(edges, counted), result, counted);
    return result;
  };
  const cv::Mat3f one = centred(a);
  const cv::Mat3f other = centred(b);
  return std::max(0.0, 1 - one.dot(other) / (cv::norm(one) * cv::norm(other) + 1e-9));
}

}  // namespace ads
