#pragma once

#include <QRectF>

#include "core/figure/scene.h"

namespace ads {

// Which part of a frame is in view. Places and sizes are shares of the frame's width and height.
struct Zoom {
  double factor = 1;  // 1 fits the subject.
  Point centre{0.5, 0.5};
  std::optional<Point> subject = {};  // Its size; without one, the whole frame.

  bool operator==(const Zoom&) const = default;
};

// Places a frame in `cell`: centred where it fits, and without a gap where it does not.
Affine cell_from_frame(const QRectF& cell, const cv::Rect2d& frame, const Zoom& zoom = {});

// Takes shares of a frame to its pixels.
Affine frame_from_share(const cv::Rect2d& frame);

// What fits `box` of an image.
Zoom zoom_on(const cv::Rect2d& box, cv::Size image);
Zoom blended(const Zoom& from, const Zoom& to, double share);

// Source shows the source's frame, and the other panels the target's.
inline Side side_of(Panel panel) {
  return panel == Panel::source ? Side::source : Side::target;
}

// The object with its findings, its alternatives and a margin, in that image's pixels. It is the
// whole image while there is no result to trust, since the object may then lie anywhere.
cv::Rect2d object_frame(const Scene& scene, Side side);

// Where a finding lies in that image's pixels.
cv::Rect2d finding_box(const Comparison& comparison, size_t index, Side side);
// That, with enough around it to tell where it is.
cv::Rect2d finding_frame(const Scene& scene, size_t index, Side side);

}  // namespace ads
