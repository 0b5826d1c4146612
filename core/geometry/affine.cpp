#include "core/geometry/affine.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ads {

Affine Affine::inverse() const {
  const cv::Matx22d inverted = linear.inv();
  return {inverted, -(inverted * offset)};
}

double Affine::mean_scale() const {
  return std::sqrt(std::abs(determinant()));
}

double Affine::anisotropy() const {
  const double turning = std::hypot(linear(0, 0) + linear(1, 1), linear(1, 0) - linear(0, 1));
  const double mirroring = std::hypot(linear(0, 0) - linear(1, 1), linear(1, 0) + linear(0, 1));
  return (turning + mirroring) / std::abs(turning - mirroring);
}

Affine operator*(const Affine& c_from_b, const Affine& b_from_a) {
  return {c_from_b.linear * b_from_a.linear, c_from_b(b_from_a.offset)};
}

Affine translation(Point shift) {
  return {cv::Matx22d::eye(), shift};
}

Affine scaling(double x, double y) {
  return {{x, 0, 0, y}, {}};
}

Affine rotation(double degrees_clockwise) {
  const double angle = degrees_clockwise * std::numbers::pi / 180;
  return {{std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)}, {}};
}

Affine about(Point pivot, const Affine& transform) {
  return translation(pivot) * transform * translation(-pivot);
}

Point centre_of(cv::Size size) {
  return {(size.width - 1) / 2.0, (size.height - 1) / 2.0};
}

cv::Rect2d bounds_of(cv::Size size) {
  return {Point(-0.5, -0.5), cv::Size2d(size)};
}

cv::Rect2d transformed_box(const Affine& transform, const cv::Rect2d& box) {
  const cv::Matx22d& m = transform.linear;
  const Point centre = transform((box.tl() + box.br()) / 2);
  const Point half((std::abs(m(0, 0)) * box.width + std::abs(m(0, 1)) * box.height) / 2,
                   (std::abs(m(1, 0)) * box.width + std::abs(m(1, 1)) * box.height) / 2);
  return {centre - half, centre + half};
}

Affine box_from_pixels(const cv::Rect2d& box, cv::Size from) {
  return translation(box.tl()) * scaling(box.width / from.width, box.height / from.height) *
         translation({0.5, 0.5});
}

Affine resizing(cv::Size to, cv::Size from) {
  return box_from_pixels(bounds_of(to), from);
}

Affine stretching(cv::Size to, cv::Size from) {
  // A side of one pixel has no span; counting it as one keeps the result invertible.
  const auto span = [](int pixels) { return std::max(pixels - 1.0, 1.0); };
  return scaling(span(to.width) / span(from.width), span(to.height) / span(from.height));
}

}  // namespace ads
