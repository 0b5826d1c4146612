#pragma once

#include <stop_token>
#include <vector>

#include "core/geometry/pose.h"

namespace ads {

// The side of the pictures that CNNGeometric looks at.
constexpr int kWarpPictureSide = 240;

// The networks work in frames where each picture's corner pixels lie at ±1.
inline Affine frame_from_warp_picture() {
  return frame_from_pixels({kWarpPictureSide, kWarpPictureSide}, Convention::paper);
}

// In those frames.
struct RegressedWarp {
  Affine source_from_target;
  std::vector<Point> moved;  // Where the spline takes each of regressed_knots().
};

// A 3×3 grid over the target, column by column.
inline std::vector<Point> regressed_knots() {
  return {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 0}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
}

// CNNGeometric's two networks. This interface keeps LibTorch out of the engine.
class WarpNetwork {
 public:
  virtual ~WarpNetwork() = default;

  // The pictures are RGB from 0 to 255, in bytes or floats.
  virtual RegressedWarp regress(const cv::Mat& source, const cv::Mat& target,
                                std::stop_token stop) = 0;
};

}  // namespace ads
