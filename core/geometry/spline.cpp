#include "core/geometry/spline.h"

#include <array>
#include <cfloat>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include <opencv2/core/hal/hal.hpp>

namespace ads {
namespace {

double kernel(Point offset) {
  const double r2 = offset.dot(offset);
  return r2 > 0 ? r2 * std::log(r2) : 0;
}

// A row per point: the kernel at each knot, then x, y and 1.
cv::Mat1d terms_at(const std::vector<Point>& points, const Affine& unit_from_pixel,
                   const std::vector<Point>& unit_knots) {
  const int n = static_cast<int>(unit_knots.size());
  cv::Mat1d terms(static_cast<int>(points.size()), n + 3);
  for (int i = 0; i < terms.rows; ++i) {
    const Point p = unit_from_pixel(points[i]);
    for (int k = 0; k < n; ++k) terms(i, k) = kernel(p - unit_knots[k]);
    terms(i, n) = p.x;
    terms(i, n + 1) = p.y;
    terms(i, n + 2) = 1;
  }
  return terms;
}

}  // namespace

SplineBasis::SplineBasis(std::vector<Point> knots, double aspect) : knots_(std::move(knots)) {
  const int n = static_cast<int>(knots_.size());
  const Point centre = std::accumulate(knots_.begin(), knots_.end(), Point()) / n;
  double spread = 0;
  for (const Point& knot : knots_) spread += (knot - centre).dot(knot - centre) / n;
  unit_from_pixel_ =
      scaling(1 / std::sqrt(spread), aspect / std::sqrt(spread)) * translation(-centre);
  for (const Point& knot : knots_) unit_knots_.push_back(unit_from_pixel_(knot));

  cv::Mat1d system(n + 3, n + 3, 0.0);
  terms_at(knots_, unit_from_pixel_, unit_knots_).copyTo(system.rowRange(0, n));
  cv::completeSymm(system);
  cv::Mat1d inverse;
  if (spread <= 0 || cv::invert(system, inverse, cv::DECOMP_LU) == 0) {
    throw std::invalid_argument("A spline's knots must be distinct and not all on one line.");
  }
  coefficients_from_moved_ = inverse.colRange(0, n).clone();
}

cv::Mat1d SplineBasis::weights_at(const std::vector<Point>& points) const {
  if (points.empty()) return {};
  return cv::Mat1d(terms_at(points, unit_from_pixel_, unit_knots_) * coefficients_from_moved_);
}

Spline::Spline(const SplineBasis& basis, std::vector<Point> moved)
    : knots_(basis.knots_),
      moved_(std::move(moved)),
      unit_from_pixel_(basis.unit_from_pixel_),
      unit_knots_(basis.unit_knots_) {
  const cv::Mat1d c(basis.coefficients_from_moved_ * cv::Mat(moved_).reshape(1));
  const int n = static_cast<int>(knots_.size());
  for (int k = 0; k < n; ++k) kernel_weights_.emplace_back(c(k, 0), c(k, 1));
  flat_from_unit_ = {{c(n, 0), c(n + 1, 0), c(n, 1), c(n + 1, 1)}, {c(n + 2, 0), c(n + 2, 1)}};
}

Point Spline::operator()(Point p) const {
  const Point unit = unit_from_pixel_(p);
  Point result = flat_from_unit_(unit);
  // In runs, since OpenCV takes many logarithms in a third of the time.
  constexpr size_t kRun = 128;
  std::array<double, kRun> squares{};
  std::array<double, kRun> logs{};
  for (size_t first = 0; first < unit_knots_.size(); first += kRun) {
    const size_t count = std::min(kRun, unit_knots_.size() - first);
    for (size_t k = 0; k < count; ++k) {
      const Point offset = unit - unit_knots_[first + k];
      squares[k] = offset.dot(offset) + DBL_MIN;
    }
    cv::hal::log64f(squares.data(), logs.data(), static_cast<int>(count));
    for (size_t k = 0; k < count; ++k)
      result += kernel_weights_[first + k] * (squares[k] * logs[k]);
  }
  return result;
}

cv::Matx22d Spline::jacobian(Point p) const {
  const Point unit = unit_from_pixel_(p);
  cv::Matx22d result = flat_from_unit_.linear;
  for (size_t k = 0; k < unit_knots_.size(); ++k) {
    const Point offset = unit - unit_knots_[k];
    const double r2 = offset.dot(offset);
    if (r2 <= 0) continue;
    const Point slope = 2 * (std::log(r2) + 1) * offset;
    const Point w = kernel_weights_[k];
    result += cv::Matx22d(w.x * slope.x, w.x * slope.y, w.y * slope.x, w.y * slope.y);
  }
  return result * unit_from_pixel_.linear;
}

Spline Spline::partly(double share) const {
  Spline part = *this;
  for (size_t k = 0; k < knots_.size(); ++k) {
    part.moved_[k] = knots_[k] + share * (moved_[k] - knots_[k]);
    part.kernel_weights_[k] *= share;
  }
  const Affine unmoved = unit_from_pixel_.inverse();
  part.flat_from_unit_ = {unmoved.linear + share * (flat_from_unit_.linear - unmoved.linear),
                          unmoved.offset + share * (flat_from_unit_.offset - unmoved.offset)};
  return part;
}

Spline operator*(const Affine& after, Spline spline) {
  CV_Assert(!spline.knots_.empty());
  for (Point& moved : spline.moved_) moved = after(moved);
  for (Point& weight : spline.kernel_weights_) weight = after.linear * weight;
  spline.flat_from_unit_ = after * spline.flat_from_unit_;
  return spline;
}

std::vector<Point> lattice(const cv::Rect2d& box, cv::Size counts) {
  std::vector<Point> points;
  for (int row = 0; row < counts.height; ++row) {
    for (int column = 0; column < counts.width; ++column) {
      points.emplace_back(box.x + box.width * column / (counts.width - 1),
                          box.y + box.height * row / (counts.height - 1));
    }
  }
  return points;
}

}  // namespace ads
