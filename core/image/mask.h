#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/geometry/affine.h"
#include "core/image/image.h"

namespace ads {

// Where the object lies in an image. Its pixels span the whole image at any resolution; 255 is
// object, and the outline runs where they cross one half.
class Mask {
 public:
  Mask() = default;
  Mask(cv::Mat1b pixels, cv::Size image);
  static Mask whole(cv::Size image);
  static Mask of_box(const cv::Rect2d& box, cv::Size image);

  // True where it holds no object.
  bool empty() const { return box_.empty(); }
  bool is_whole() const;  // All of the image is object.
  const cv::Mat1b& pixels() const { return pixels_; }
  cv::Size image_size() const { return image_; }
  // 0 or 255 for each of the image's pixels.
  cv::Mat1b at_image_size() const;

  // These are in the image's pixels, whatever the mask's own resolution.
  const cv::Rect2d& box() const { return box_; }
  Point centroid() const;
  // Closed curves, smoothed to below a pixel, with the object on their left on screen.
  const std::vector<std::vector<Point>>& outlines() const;

  // The mask at `points` of the image, and 0 outside it; see resample().
  cv::Mat1b sample(const cv::Mat2f& points, const cv::Matx22d& image_from_result) const;
  cv::Mat1b sample(const Affine& image_from_result, cv::Size result) const;

  // The share of the object that lies within `polygon`.
  double share_within(const std::vector<Point>& polygon) const;

 private:
  // Worked out once, for all copies of the mask.
  struct Derived {
    std::once_flag weighed;
    Point centroid;
    std::once_flag traced;
    std::vector<std::vector<Point>> outlines;
  };

  std::vector<std::vector<Point>> trace() const;

  cv::Mat1b pixels_;
  cv::Size image_;
  cv::Rect2d box_;
  std::shared_ptr<Derived> derived_ = std::make_shared<Derived>();
};

// What an image's transparency is for. A screenshot has `none` in its rounded corners, or a
// `margin` for its shadow.
enum class AlphaUse { none, margin, cut_out };
AlphaUse alpha_use(const cv::Mat1b& alpha);

// The object that an image's alpha channel cuts out, if it does.
std::optional<Mask> opaque_part(const Image& image);

// 255 where `soft` is over one half, else 0.
cv::Mat1b hardened(const cv::Mat1b& soft);

cv::Mat1b filled_polygon(const std::vector<Point>& polygon, cv::Size size);

// Intersection over union of two masks of one size; 0 where both are empty.
double overlap(const cv::Mat1b& a, const cv::Mat1b& b);

}  // namespace ads
