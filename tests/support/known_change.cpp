#include "tests/support/known_change.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "core/geometry/warp.h"
#include "core/image/mask.h"
#include "core/image/resample.h"
#include "tests/support/second_shot.h"

namespace ads::test {
namespace {

cv::Mat3b pasted(const cv::Mat3b& front, const cv::Mat1b& where, const cv::Mat3b& back) {
  cv::Mat1f cover;
  where.convertTo(cover, CV_32F, 1.0 / 255);
  cv::GaussianBlur(cover, cover, {}, 0.8);
  cv::Mat3b result;
  cv::blendLinear(front, back, cover, cv::Mat(1 - cover), result);
  return result;
}

cv::Mat3f lab_of(const cv::Mat3b& rgb) {
  cv::Mat3f lab;
  rgb.convertTo(lab, CV_32F, 1.0 / 255);
  cv::cvtColor(lab, lab, cv::COLOR_RGB2Lab);
  return lab;
}

PhotographedObject sampled_at(const PhotographedObject& photo, const cv::Mat2f& points) {
  const auto region = [&](const cv::Mat1b& pixels) {
    return pixels.empty() ? pixels
                          : hardened(resample(pixels, points, cv::Matx22d::eye(), Beyond::zero));
  };
  return {resample(photo.rgb, points, cv::Matx22d::eye()), region(photo.object),
          region(photo.changed)};
}

}  // namespace

ObjectEnd random_end(const cv::Mat1b& object, double share, cv::RNG& random) {
  const cv::Moments m = cv::moments(object, true);
  const double angle = std::atan2(2 * m.mu11, m.mu20 - m.mu02) / 2 + CV_PI * random.uniform(0, 2);
  ObjectEnd end{{}, {std::cos(angle), std::sin(angle)}, cv::Mat1b(object.size(), 0)};
  std::vector<cv::Point> pixels;
  cv::findNonZero(object, pixels);
  std::ranges::sort(pixels, std::greater(), [&](cv::Point p) { return end.outwards.dot(p); });
  pixels.resize(static_cast<size_t>(share * static_cast<double>(pixels.size())));
  int on_cut = 0;
  for (const cv::Point& p : pixels) {
    end.pixels(p) = 255;
    if (end.outwards.dot(p - pixels.back()) > 2) continue;
    end.joint += Point(p);
    ++on_cut;
  }
  end.joint /= on_cut;
  return end;
}

PhotographedObject repainted(const PhotographedObject& photo, const cv::Mat1b& where,
                             const NamedPaint& paint) {
  constexpr float kKeptContrast = 0.5F;
  const cv::Vec3f colour = lab_of(cv::Mat3b(1, 1, cv::Vec3b(paint.rgb.data())))(0);
  cv::Mat3f lab = lab_of(photo.rgb);
  const auto usual = static_cast<float>(cv::mean(lab, where)[0]);
  for (cv::Vec3f& pixel : lab) {
    const float lightness = std::clamp(colour[0] + kKeptContrast * (pixel[0] - usual), 2.F, 99.F);
    const float vivid = std::min(1.F, lightness / colour[0]);
    pixel = {lightness, vivid * colour[1], vivid * colour[2]};
  }
  cv::cvtColor(lab, lab, cv::COLOR_Lab2RGB);
  cv::Mat3b painted;
  lab.convertTo(painted, CV_8U, 255);
  return {pasted(painted, where, photo.rgb), photo.object, where};
}

PhotographedObject reshaped(const PhotographedObject& photo, const ObjectEnd& end, double scale,
                            double degrees) {
  const double blend = 0.2 * std::sqrt(cv::countNonZero(photo.object));
  const Affine before = about(end.joint, rotation(degrees) * scaling(scale, scale)).inverse();
  cv::Mat2f points = source_points({}, {}, photo.rgb.size());
  for (cv::Vec2f& point : points) {
    const Point p(point[0], point[1]);
    const double t = std::clamp(0.5 + end.outwards.dot(p - end.joint) / blend, 0.0, 1.0);
    point = cv::Point2f(p + t * t * (3 - 2 * t) * (before(p) - p));
  }
  return sampled_at({photo.rgb, photo.object, end.pixels}, points);
}

PhotographedObject with_room(const PhotographedObject& photo) {
  const int room = std::max(photo.rgb.cols, photo.rgb.rows) / 8;
  PhotographedObject result;
  cv::copyMakeBorder(photo.rgb, result.rgb, room, room, room, room, cv::BORDER_CONSTANT,
                     cv::mean(photo.rgb, ~photo.object));
  cv::copyMakeBorder(photo.object, result.object, room, room, room, room, cv::BORDER_CONSTANT);
  return result;
}

PhotographedObject shot_elsewhere(const PhotographedObject& photo, const cv::Mat3b& background,
                                  cv::RNG& random) {
  const cv::Size size = photo.rgb.size();
  const double scale = random.uniform(0.85, 1.05);
  const Affine moved =
      about(centre_of(size), rotation(random.uniform(-10.0, 10.0)) * scaling(scale, scale));
  PhotographedObject shot = sampled_at(photo, source_points({moved.inverse()}, {}, size));
  if (!background.empty()) {
    cv::Mat3b behind = resized(background, size);
    cv::GaussianBlur(behind, behind, {}, size.width / 30.0);
    shot.rgb = pasted(shot.rgb, shot.object, behind);
  }
  cv::Mat noise(size, CV_16SC3);
  random.fill(noise, cv::RNG::NORMAL, cv::Scalar(), cv::Scalar::all(2));
  cv::add(noise, in_other_light(shot.rgb, random), shot.rgb, cv::noArray(), CV_8U);
  return shot;
}

}  // namespace ads::test
