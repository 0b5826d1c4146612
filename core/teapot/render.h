#pragma once

#include "core/geometry/affine.h"
#include "core/teapot/mesh.h"

namespace ads {

// How a teapot appears in its picture. The view has no perspective, so the pose is an exact
// similarity of the image.
struct TeapotView {
  Point centre;        // Of the body, in pixels.
  double radius = 50;  // Of the body, in pixels.
  double degrees = 0;  // Clockwise.
  cv::Vec3b glaze{30, 110, 140};
  cv::Vec3b trim{236, 190, 100};
};

struct Rendering {
  cv::Mat3b rgb;
  cv::Mat1b mask;  // Anti-aliased: the share of each pixel that the teapot covers.
};

Rendering render_teapot(const Mesh& mesh, const TeapotView& view, const cv::Mat3b& background);

}  // namespace ads
