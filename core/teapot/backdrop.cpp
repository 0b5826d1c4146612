#include "core/teapot/backdrop.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

cv::Mat3b clouds(cv::Size size, cv::RNG& random) {
  cv::Mat3f sum(size, cv::Vec3f(random_colour(random)));
  double strength = random.uniform(5.0, 45.0);
  const double persistence = random.uniform(0.3, 0.9);
  for (int cells = 3; cells < 100; cells *= 2, strength *= persistence) {
    cv::Mat3f noise(cells, cells);
    for (cv::Vec3f& cell : noise) {
      cell = cv::Vec3f::all(static_cast<float>(random.gaussian(strength)));
      for (float& value : cell.val) value += static_cast<float>(random.gaussian(strength / 2));
    }
    cv::resize(noise, noise, size, 0, 0, cv::INTER_CUBIC);
    sum += noise;
  }
  return sum;
}

void add_stripes(cv::Mat3b& picture, cv::RNG& random) {
  const double period = picture.cols * random.uniform(0.04, 0.3);
  const Point direction = rotation(random.uniform(0.0, 180.0))({2 * CV_PI / period, 0});
  const cv::Vec3d colour = random_colour(random);
  const double opacity = random.uniform(0.15, 0.6);
  picture.forEach([&](cv::Vec3b& pixel, const int* at) {
    const double wave = std::sin(direction.dot(Point(at[1], at[0]))) * period / 6;
    const double share = opacity * std::clamp(wave + 0.5, 0.0, 1.0);
    pixel = cv::Vec3d(pixel) * (1 - share) + colour * share;
  });
}

void add_shapes(cv::Mat3b& picture, cv::RNG& random) {
  cv::Mat3b painted = picture.clone();
  for (int count = random.uniform(8, 60); count > 0; --count) {
    const cv::Point corner{random.uniform(0, picture.cols), random.uniform(0, picture.rows)};
    const cv::Size extent{random.uniform(2, picture.cols / 5 + 3),
                          random.uniform(2, picture.rows / 5 + 3)};
    const cv::Scalar colour(random_colour(random));
    if (count % 2 == 0) {
      cv::rectangle(painted, cv::Rect(corner, extent), colour, cv::FILLED);
    } else {
      cv::circle(painted, corner, extent.width / 2, colour, cv::FILLED, cv::LINE_AA);
    }
  }
  const double opacity = random.uniform(0.2, 0.8);
  cv::addWeighted(painted, opacity, picture, 1 - opacity, 0, picture);
  cv::GaussianBlur(picture, picture, {}, random.uniform(0.5, 2.5));
}

}  // namespace

cv::Mat3b paper_sweep(cv::Size size, const cv::Vec3b& wall, const cv::Vec3b& floor) {
  cv::Mat3b picture(size);
  picture.forEach([&](cv::Vec3b& pixel, const int* at) {
    const Point p(at[1] / static_cast<double>(size.width),
                  at[0] / static_cast<double>(size.height));
    const double on_floor = 0.5 + 0.5 * std::tanh((p.y - 0.62) * 7);
    const Point from_light = p - Point(0.38, 0.42);
    pixel = (cv::Vec3d(wall) * (1 - on_floor) + cv::Vec3d(floor) * on_floor) *
            (1 - 0.2 * from_light.dot(from_light));
  });
  return picture;
}

void cast_shadow(cv::Mat3b& backdrop, Point centre, cv::Size2d radii, double depth) {
  backdrop.forEach([&](cv::Vec3b& pixel, const int* at) {
    const double r =
        std::hypot((at[1] - centre.x) / radii.width, (at[0] - centre.y) / radii.height);
    pixel = cv::Vec3d(pixel) * (1 - depth * std::exp(-r * r * r));
  });
}

cv::Mat3b random_backdrop(cv::Size size, cv::RNG& random) {
  cv::Mat3b picture = clouds(size, random);
  const int kind = random.uniform(0, 3);
  if (kind == 1) add_stripes(picture, random);
  if (kind == 2) add_shapes(picture, random);
  return picture;
}

cv::Vec3b random_colour(cv::RNG& random) {
  cv::Vec3b colour;
  for (uchar& value : colour.val) value = random.uniform(20, 240);
  return colour;
}

}  // namespace ads
