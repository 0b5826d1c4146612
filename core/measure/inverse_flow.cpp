#include "core/measure/inverse_flow.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"

namespace ads {
namespace {

// OpenCV interpolates in 32nds of a cell, which is exact for a power of two up to that.
int inverse_step(const Warp& source_from_target, cv::Size source) {
  constexpr double kSamplesBetweenKnots = 6;
  constexpr double kMostSamplesAcross = 128;
  const std::vector<Point>& knots = source_from_target.spline.knots();
  double spacing = HUGE_VAL;
  for (size_t i = 0; i < knots.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      spacing =
          std::min(spacing, cv::norm(source_from_target.affine.linear * (knots[i] - knots[j])));
    }
  }
  const double step = std::max(spacing / kSamplesBetweenKnots,
                               std::max(source.width, source.height) / kMostSamplesAcross);
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(step, 2.0, 32.0))));
}

// Follows a row of the source through the target. The points behind foretell the next so well that
// most take one evaluation of the spline, and a correction by the last derivative.
class RowFollower {
 public:
  explicit RowFollower(const Warp& source_from_target) : warp_(source_from_target) {}

  std::optional<Point> next(Point in_source) {
    const std::optional<Point> found = solve(in_source);
    stride_ = found && last_ ? *found - *last_ : Point();
    return last_ = found;
  }

 private:
  std::optional<Point> solve(Point in_source) {
    constexpr double kSmallMiss = 0.1;  // In pixels of the source, before the correction.
    std::optional<Point> found;
    if (last_) {
      const Point miss = warp_(*last_ + stride_) - in_source;
      const Point guess = *last_ + stride_ - target_from_source_ * miss;
      if (cv::norm(miss) < kSmallMiss) return guess;
      found = warp_.point_in_target(in_source, guess);
    }
    if (!found) found = warp_.point_in_target(in_source);
    if (found) target_from_source_ = warp_.jacobian(*found).inv();
    return found;
  }

  const Warp& warp_;
  std::optional<Point> last_;
  Point stride_;
  cv::Matx22d target_from_source_;
};

}  // namespace

InverseFlow::InverseFlow(const Warp& source_from_target, cv::Size source)
    : width_(source.width),
      step_(inverse_step(source_from_target, source)),
      coarse_((source.height - 1) / step_ + 2, (source.width - 1) / step_ + 2) {
  in_parallel(coarse_.rows, [&](int y) {
    RowFollower follower(source_from_target);
    for (int x = 0; x < coarse_.cols; ++x) {
      const Point in_source(x * step_, y * step_);
      coarse_(y, x) = cv::Point2f(follower.next(in_source).value_or(Point(NAN, NAN)) - in_source);
    }
  });
}

cv::Mat2f InverseFlow::rows(cv::Range range) const {
  const cv::Matx23d coarse_from_strip = cv::Matx23d(1, 0, 0, 0, 1, range.start) * (1.0 / step_);
  cv::Mat2f flow;
  cv::warpAffine(coarse_, flow, coarse_from_strip, {width_, range.size()},
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  return flow;
}

}  // namespace ads
