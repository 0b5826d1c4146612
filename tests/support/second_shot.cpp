#include "tests/support/second_shot.h"

#include <QBuffer>

#include <opencv2/imgproc.hpp>

#include "core/geometry/warp.h"
#include "core/image/image_file.h"
#include "core/image/resample.h"

namespace ads::test {
namespace {

cv::Mat1f softened(const cv::Mat1b& shape, double sigma) {
  cv::Mat1f soft;
  shape.convertTo(soft, CV_32F, 1.0 / 255);
  cv::GaussianBlur(soft, soft, {}, sigma);
  return soft;
}

cv::Mat3b laid_over(const cv::Mat3b& rgb, const cv::Mat& paint, const cv::Mat1f& cover) {
  cv::Mat3b result;
  cv::blendLinear(paint, rgb, cover, cv::Mat(1 - cover), result);
  return result;
}

cv::Mat3b pulled(const cv::Mat3b& rgb, const cv::Mat1f& share, Point by) {
  cv::Mat2f shifts;
  cv::merge(std::vector<cv::Mat>{share * by.x, share * by.y}, shifts);
  return resample(rgb, cv::Mat2f(source_points({}, {}, rgb.size()) + shifts), cv::Matx22d::eye());
}

cv::Mat3b flawed_at(const cv::Mat3b& rgb, const cv::Mat1b& object, Flaw flaw, cv::Point at,
                    double size, cv::RNG& random) {
  const double radius = size * random.uniform(0.025, 0.05);
  const double degrees = random.uniform(0.0, 360.0);
  const Point along = rotation(degrees)({1, 0});
  const auto oval = [&](double factor) {
    cv::Mat1b shape(rgb.size(), 0);
    cv::ellipse(
        shape,
        {at, cv::Size2d(2.4 * factor * radius, 1.7 * factor * radius), static_cast<float>(degrees)},
        255, cv::FILLED, cv::LINE_AA);
    return shape;
  };
  const auto solid = [&](const cv::Scalar& colour) { return cv::Mat(rgb.size(), CV_8UC3, colour); };
  const cv::Mat opposite = solid(cv::Scalar::all(rgb(at)[1] > 128 ? 25 : 235));
  const cv::Mat any =
      solid(cv::Scalar(random.uniform(0, 256), random.uniform(0, 256), random.uniform(0, 256)));
  cv::Mat paint;
  switch (flaw) {
    case Flaw::scratch:
    case Flaw::hairline: {
      cv::Mat1b shape(rgb.size(), 0);
      cv::line(shape, Point(at) - 2 * radius * along, Point(at) + 2 * radius * along, 255,
               flaw == Flaw::scratch ? 2 : 1, cv::LINE_AA);
      return laid_over(rgb, opposite,
                       cv::Mat1f(softened(shape & object, 0.4) * random.uniform(0.4, 0.9)));
    }
    case Flaw::spot:
      return laid_over(rgb, opposite, cv::Mat1f(softened(oval(0.35), 0.6) * 0.7));
    case Flaw::stain:
      return laid_over(rgb, rgb * random.uniform(0.55, 0.8), softened(oval(1.2), radius / 3));
    case Flaw::discoloured:
      cv::multiply(rgb, cv::Scalar(0.8, 1.15, 0.75), paint);
      return laid_over(rgb, paint, softened(oval(1.3), radius / 4));
    case Flaw::sticker:
      return laid_over(rgb, any, softened(oval(0.8), 0.6));
    case Flaw::erased:
      return laid_over(rgb, solid(cv::mean(rgb, oval(1.5))), softened(oval(1), 1));
    case Flaw::dent:
      return pulled(rgb, softened(oval(1.5), radius), along * size * 0.04);
    case Flaw::chip:
      return laid_over(rgb, solid(cv::mean(rgb, oval(2.5) & ~object)),
                       softened(oval(1.4) & object, 0.7));
    case Flaw::lump:
      return laid_over(rgb, solid(cv::mean(rgb, oval(2.5) & object)),
                       softened(oval(1.4) & ~object, 0.7));
    default:
      return rgb;
  }
}

}  // namespace

Shot with_flaw(const cv::Mat3b& rgb, const cv::Mat1b& object, Flaw flaw, cv::RNG& random) {
  constexpr int kVisible = 20;  // Grey levels, on at least as many pixels.
  if (flaw == Flaw::none) return {rgb};
  const double size = std::sqrt(cv::countNonZero(object));
  cv::Mat1f depth;
  cv::distanceTransform(object, depth, cv::DIST_L2, 3);
  std::vector<cv::Point> places;
  cv::findNonZero(flaw >= Flaw::chip ? cv::Mat((depth > 0) & (depth < 1.5))
                                     : cv::Mat(depth > cv::norm(depth, cv::NORM_INF) / 5),
                  places);
  Shot shot;
  for (int attempt = 0; attempt < 20; ++attempt) {
    const cv::Point at = places[random.uniform(0, static_cast<int>(places.size()))];
    shot.rgb = flawed_at(rgb, object, flaw, at, size, random);
    cv::Mat change;
    cv::absdiff(shot.rgb, rgb, change);
    cv::reduce(change.reshape(1, rgb.size().area()), change, 1, cv::REDUCE_MAX);
    const cv::Mat1b shows = change.reshape(1, rgb.rows) >= kVisible;
    shot.flaw = cv::boundingRect(shows);
    if (cv::countNonZero(shows) >= kVisible) break;
  }
  return shot;
}

cv::Mat3b in_other_light(const cv::Mat3b& rgb, cv::RNG& random) {
  constexpr double kGamma = 2.2;
  const double warmth = random.uniform(-0.3, 0.3);
  const cv::Vec3d gains =
      std::pow(2, random.uniform(-1.0, 0.5)) *
      cv::Vec3d(std::exp(warmth), std::exp(random.uniform(-0.04, 0.04)), std::exp(-warmth));
  const Point edge(random.uniform(0.25, 0.75) * rgb.cols, random.uniform(0.25, 0.75) * rgb.rows);
  const Point across =
      rotation(random.uniform(0.0, 360.0))({1, 0}) / (random.uniform(0.012, 0.06) * rgb.cols);
  const double depth = random.uniform(0.0, 0.6);
  cv::Mat3b result = rgb.clone();
  result.forEach([&](cv::Vec3b& pixel, const int* at) {
    const double shade = 1 - depth / (1 + std::exp(across.dot(Point(at[1], at[0]) - edge)));
    for (int c = 0; c < 3; ++c)
      pixel[c] = cv::saturate_cast<uchar>(pixel[c] * std::pow(gains[c] * shade, 1 / kGamma));
  });
  return result;
}

Shot shot_again(const Shot& shot, cv::RNG& random) {
  const cv::Size size = shot.rgb.size();
  const double scale = random.uniform(0.94, 1.06);
  const Point shift(random.uniform(-0.02, 0.02) * size.width,
                    random.uniform(-0.02, 0.02) * size.height);
  const Affine moved =
      translation(shift) *
      about(centre_of(size), rotation(random.uniform(-5.0, 5.0)) * scaling(scale, scale));
  cv::Mat noise(size, CV_16SC3);
  random.fill(noise, cv::RNG::NORMAL, cv::Scalar(), cv::Scalar::all(random.uniform(1.0, 3.0)));
  cv::Mat noisy;
  cv::add(noise, resample(shot.rgb, moved.inverse(), size), noisy, cv::noArray(), CV_8U);
  QBuffer file;
  to_qimage(noisy).save(&file, "JPEG", random.uniform(85, 96));
  return {to_image(QImage::fromData(file.data()), "shot").rgb, transformed_box(moved, shot.flaw)};
}

}  // namespace ads::test
