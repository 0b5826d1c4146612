#include "core/training/warp_views.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/align/cnngeo/warp_network.h"
#include "core/image/resample.h"

namespace ads {
namespace {

// Two views differ by both their warps, so each gets about half of CNNGeometric's range.
constexpr double kBaseStrength = 0.4;
constexpr double kOtherStrength = 1.1;

std::vector<Point> cell_centres() {
  return lattice({Point(kFirstCell, kFirstCell), Point(kLastCell, kLastCell)}, {15, 15});
}

Affine random_photo_from_view(double strength, cv::RNG& random) {
  const auto within = [&](double limit) { return strength * random.uniform(-limit, limit); };
  const Point shift{within(0.3), within(0.3)};
  const double degrees = within(17);
  const double zoom = 0.95 * std::exp(within(0.2));
  const double stretch = std::exp(within(0.18));
  const double shear = within(0.15);
  return translation(shift) * rotation(degrees) *
         Affine{{zoom * stretch, shear, 0, zoom / stretch}, {}};
}

Spline random_bend(cv::RNG& random) {
  const double reach = random.uniform(0.1, 0.4);
  std::vector<Point> moved = regressed_knots();
  for (Point& knot : moved)
    knot += Point{random.uniform(-reach, reach), random.uniform(-reach, reach)};
  return {SplineBasis(regressed_knots()), moved};
}

cv::Mat3b recoloured(const cv::Mat3b& rgb, cv::RNG& random) {
  std::array<int, 3> order{0, 1, 2};
  if (random.uniform(0, 2) == 0) {
    for (int i = 2; i > 0; --i) std::swap(order[i], order[random.uniform(0, i + 1)]);
  }
  const double saturation = random.uniform(0.0, 1.3);
  cv::Matx33d mix = cv::Matx33d::all((1 - saturation) / 3);
  for (int i = 0; i < 3; ++i) mix(i, order[i]) += saturation;
  const double gamma = std::exp(random.uniform(-0.5, 0.5));
  cv::Mat1b curve(1, 256);
  for (int i = 0; i < 256; ++i)
    curve(i) = cv::saturate_cast<uchar>(255 * std::pow(i / 255.0, gamma));
  cv::Mat3b result;
  cv::transform(rgb, result, mix);
  cv::LUT(result, curve, result);
  return result;
}

WarpedView view_under(const Warp& photo_from_view, const cv::Mat3b& square) {
  const Affine pixels_from_frame = frame_from_warp_picture().inverse();
  const Warp pixels_from_view{pixels_from_frame * photo_from_view.affine, photo_from_view.spline};
  WarpedView view{{}, cell_centres(), photo_from_view.affine.inverse()};
  cv::remap(square, view.rgb,
            source_points(pixels_from_view, frame_from_warp_picture(), square.size()), {},
            cv::INTER_LINEAR, cv::BORDER_REFLECT_101);
  std::ranges::transform(view.cells_in_photo, view.cells_in_photo.begin(), photo_from_view);
  return view;
}

}  // namespace

WarpedViews random_warp_views(const cv::Mat3b& photo, cv::RNG& random) {
  cv::Mat3b square = resized(photo, {kWarpPictureSide, kWarpPictureSide}).clone();
  if (random.uniform(0, 2) == 0) cv::flip(square, square, 1);
  const Affine base = random_photo_from_view(kBaseStrength, random);
  WarpedViews views;
  for (int i = 0; i < kViewsPerPhoto; ++i) {
    Warp photo_from_view{base};
    if (i >= kAffineViews) {
      photo_from_view.spline = random_bend(random);
    } else if (i > 0) {
      photo_from_view.affine = random_photo_from_view(kOtherStrength, random);
    }
    views[i] = view_under(photo_from_view, square);
    views[i].rgb = recoloured(views[i].rgb, random);
  }
  return views;
}

cv::Mat1d cells_from_knots() {
  return SplineBasis(regressed_knots()).weights_at(cell_centres());
}

}  // namespace ads
