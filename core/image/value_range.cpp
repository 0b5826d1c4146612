#include "core/image/value_range.h"

#include <cfloat>

#include <opencv2/imgproc.hpp>

namespace ads {

bool leaves_range(const cv::Mat& values, double low, double high) {
  constexpr int kPatch = 6;
  if (values.depth() != CV_32F) {
    low = std::max(low, 0.0);
    high = std::min(high, 65535.0);
  }
  cv::Mat outside;
  cv::inRange(values, cv::Scalar::all(low), cv::Scalar::all(high), outside);
  cv::bitwise_not(outside, outside);
  const int count = cv::countNonZero(outside);
  if (count > values.size().area() / 100) return true;
  if (count < kPatch * kPatch) return false;
  cv::erode(outside, outside, cv::Mat1b(kPatch, kPatch, 1), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  return cv::countNonZero(outside) > 0;
}

double least_white(const RawImage& raw) {
  constexpr double kHighlights = 16;  // A render's go some way beyond 1.
  const bool floats = raw.values.depth() == CV_32F;
  const bool profiled = raw.profile.code || !raw.profile.icc.isEmpty();
  if (raw.white != 0 || raw.values.depth() == CV_8U || !raw.palette.empty()) return 0;
  if (profiled && !floats) return 0;

  cv::Mat values = raw.values;
  if (floats && !cv::checkRange(values)) {
    values = values.clone();
    cv::patchNaNs(values);
    values = cv::max(values, cv::Scalar::all(0));
  }
  if (floats && !leaves_range(values, -FLT_MAX, kHighlights)) return 1;
  const double slack = floats ? 1 + kOvershoot : 1;
  double white = 255;
  while (white < UINT32_MAX && leaves_range(values, -FLT_MAX, white * slack)) white = 4 * white + 3;
  return white;
}

}  // namespace ads
