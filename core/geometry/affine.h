#pragma once

#include <opencv2/core.hpp>

namespace ads {

// In pixels unless its name says otherwise: (0, 0) is the centre of the top-left pixel, x runs
// right and y down.
using Point = cv::Point2d;

// p ↦ linear·p + offset. Name one `b_from_a`, so that `c_from_b * b_from_a` reads as `c_from_a`.
struct Affine {
  cv::Matx22d linear = cv::Matx22d::eye();
  Point offset;

  Point operator()(Point p) const { return linear * p + offset; }
  double determinant() const { return cv::determinant(linear); }
  Affine inverse() const;

  // The factor by which a typical length grows.
  double mean_scale() const;
  // The longest over the shortest axis of the image of a circle: 1 for a similarity.
  double anisotropy() const;
};

Affine operator*(const Affine& c_from_b, const Affine& b_from_a);

Affine translation(Point shift);
Affine scaling(double x, double y);
Affine rotation(double degrees_clockwise);
// `transform`, with `pivot` in place of the origin.
Affine about(Point pivot, const Affine& transform);

Point centre_of(cv::Size size);
// The area that an image's pixels cover: half a pixel beyond their centres.
cv::Rect2d bounds_of(cv::Size size);
// The smallest upright box around the transformed `box`.
cv::Rect2d transformed_box(const Affine& transform, const cv::Rect2d& box);

// Takes the pixels of an image of size `from` onto `box`, edge to edge.
Affine box_from_pixels(const cv::Rect2d& box, cv::Size from);
// Between two resolutions of one picture, edge to edge.
Affine resizing(cv::Size to, cv::Size from);
// Corner pixel to corner pixel: the warp that stands for "no alignment".
Affine stretching(cv::Size to, cv::Size from);

}  // namespace ads
