#include "core/image/mask.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"

namespace ads {
namespace {

std::vector<Point> smoothed(const std::vector<cv::Point>& contour) {
  constexpr int kReach = 4;
  const int n = static_cast<int>(contour.size());
  std::vector<Point> curve(n);
  for (int i = 0; i < n; ++i) {
    for (int k = -kReach + 1; k < kReach; ++k) {
      curve[i] += Point(contour[(i + k + n) % n]) * (kReach - std::abs(k)) / (kReach * kReach);
    }
  }
  // A contour runs through the centres of the object's outer pixels; its edge is further out.
  std::vector<Point> outline(n);
  for (int i = 0; i < n; ++i) {
    const Point along = curve[(i + 1) % n] - curve[(i + n - 1) % n];
    outline[i] = curve[i] + Point(-along.y, along.x) * (0.5 / std::max(cv::norm(along), 1e-9));
  }
  return outline;
}

}  // namespace

Mask::Mask(cv::Mat1b pixels, cv::Size image) : pixels_(std::move(pixels)), image_(image) {
  const cv::Rect box = cv::boundingRect(hardened(pixels_));
  box_ = transformed_box(resizing(image_, pixels_.size()), bounds_of(box.size()) + Point(box.tl()));
}

bool Mask::is_whole() const {
  return !empty() && box_ == bounds_of(image_) && cv::checkRange(pixels_, true, nullptr, 128, 256);
}

Mask Mask::whole(cv::Size image) {
  return {cv::Mat1b(reduced(image, 1024), 255), image};
}

Mask Mask::of_box(const cv::Rect2d& box, cv::Size image) {
  const cv::Size size = reduced(image, 1024);
  const cv::Rect2d own = transformed_box(resizing(size, image), box);
  return {filled_polygon({own.tl(), {own.br().x, own.y}, own.br(), {own.x, own.br().y}}, size),
          image};
}

cv::Mat1b Mask::at_image_size() const {
  cv::Mat1b soft;
  cv::resize(pixels_, soft, image_, 0, 0,
             pixels_.cols > image_.width ? cv::INTER_AREA : cv::INTER_LINEAR);
  return hardened(soft);
}

Point Mask::centroid() const {
  std::call_once(derived_->weighed, [this] {
    const cv::Moments m = cv::moments(hardened(pixels_), true);
    derived_->centroid = resizing(image_, pixels_.size())(Point(m.m10, m.m01) / m.m00);
  });
  return derived_->centroid;
}

const std::vector<std::vector<Point>>& Mask::outlines() const {
  std::call_once(derived_->traced, [this] { derived_->outlines = trace(); });
  return derived_->outlines;
}

std::vector<std::vector<Point>> Mask::trace() const {
  if (empty()) return {};
  // Traced at one size for every object, which bounds the points and refines small images.
  const double step = std::max(box_.width, box_.height) / 400;
  const cv::Size size(cvCeil(box_.width / step) + 8, cvCeil(box_.height / step) + 8);
  const Affine image_from_trace =
      translation(box_.tl()) * scaling(step, step) * translation({-3.5, -3.5});
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(hardened(sample(image_from_trace, size)), contours, cv::RETR_LIST,
                   cv::CHAIN_APPROX_NONE);
  std::vector<std::vector<Point>> outlines;
  for (const std::vector<cv::Point>& contour : contours) {
    if (contour.size() < 20) continue;
    outlines.push_back(smoothed(contour));
    for (Point& p : outlines.back()) p = image_from_trace(p);
  }
  return outlines;
}

cv::Mat1b Mask::sample(const cv::Mat2f& points, const cv::Matx22d& image_from_result) const {
  const Affine a = resizing(pixels_.size(), image_);
  return resample(pixels_, transformed_points(a, points), a.linear * image_from_result,
                  Beyond::zero);
}

cv::Mat1b Mask::sample(const Affine& image_from_result, cv::Size result) const {
  return resample(pixels_, resizing(pixels_.size(), image_) * image_from_result, result,
                  Beyond::zero);
}

double Mask::share_within(const std::vector<Point>& polygon) const {
  if (empty()) return 0;
  const Affine own_from_image = resizing(pixels_.size(), image_);
  std::vector<Point> own(polygon.size());
  std::ranges::transform(polygon, own.begin(), own_from_image);
  const cv::Mat1b object = hardened(pixels_);
  return cv::countNonZero(object & filled_polygon(own, object.size())) /
         static_cast<double>(cv::countNonZero(object));
}

AlphaUse alpha_use(const cv::Mat1b& alpha) {
  if (alpha.empty()) return AlphaUse::none;
  const cv::Mat1b opaque = hardened(alpha);
  const double area = cv::countNonZero(opaque);
  const auto whole = static_cast<double>(opaque.total());
  if (area == 0 || area > 0.95 * whole) return AlphaUse::none;
  const bool rectangle = area > 0.98 * cv::boundingRect(opaque).area();
  return rectangle && area > 2 * whole / 3 ? AlphaUse::margin : AlphaUse::cut_out;
}

std::optional<Mask> opaque_part(const Image& image) {
  if (alpha_use(image.alpha) != AlphaUse::cut_out) return std::nullopt;
  return Mask(image.alpha, image.size());
}

cv::Mat1b hardened(const cv::Mat1b& soft) {
  return cv::Mat1b(soft > 127);
}

cv::Mat1b filled_polygon(const std::vector<Point>& polygon, cv::Size size) {
  // By pixel centres; cv::fillPoly would add every pixel that the edge touches.
  cv::Mat1b result(size, 0);
  std::vector<double> crossings;
  for (int y = 0; y < size.height; ++y) {
    crossings.clear();
    for (size_t i = 0; i < polygon.size(); ++i) {
      const Point a = polygon[i];
      const Point b = polygon[(i + 1) % polygon.size()];
      if ((a.y <= y) == (b.y <= y)) continue;
      const double x = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
      crossings.push_back(std::clamp(x, 0.0, static_cast<double>(size.width)));
    }
    std::ranges::sort(crossings);
    for (size_t i = 0; i + 1 < crossings.size(); i += 2) {
      std::fill(result[y] + cvCeil(crossings[i]), result[y] + cvCeil(crossings[i + 1]), 255);
    }
  }
  return result;
}

double overlap(const cv::Mat1b& a, const cv::Mat1b& b) {
  const int either = cv::countNonZero(hardened(a) | hardened(b));
  if (either == 0) return 0;
  return cv::countNonZero(hardened(a) & hardened(b)) / static_cast<double>(either);
}

}  // namespace ads
