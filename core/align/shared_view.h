#pragma once

#include "core/features/crop.h"
#include "core/geometry/warp.h"
#include "core/image/image.h"

namespace ads {

// A close crop of the source, and the target brought to the same place by a rough pose. Engines
// refine in its pixels: there a warp is near the identity, and any object has much the same size.
struct SharedView {
  Affine source_from_view;
  Affine target_from_view;
  cv::Mat3b source;
  cv::Mat3b target;
  cv::Mat1b target_seen;  // 0 beyond the target's edge.

  SharedView(const Crop& crop, cv::Mat3b source_crop, const Image& whole_target,
             const Affine& source_from_target);

  cv::Size size() const { return source.size(); }

  // A warp from the view's target to its source, as one between the whole images.
  Warp between_images(const Warp& within_view) const;
};

}  // namespace ads
