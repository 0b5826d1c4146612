#include "core/figure/deformation.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

cv::Mat1f displacement_of(const Comparison& comparison) {
  const Pictures& pictures = comparison.pictures;
  const auto points = [&](const Warp& warp) {
    return source_points({{}, warp.spline}, pictures.target_from_grid, pictures.target.size());
  };
  std::array<cv::Mat, 2> axes;
  cv::split(points(comparison.source_from_target) - points(comparison.posed), axes.data());
  cv::Mat1f length;
  cv::magnitude(axes[0], axes[1], length);
  return length;
}

// A warp samples backwards, so a place has grown where it samples less of the source than the pose
// alone does.
cv::Mat1f growth_of(const Comparison& comparison) {
  constexpr int kCells = 56;
  constexpr double kLeastArea = 1e-3;  // In a fold.
  const cv::Size target = comparison.inputs.target.image.size();
  const Affine target_from_cell = box_from_pixels(bounds_of(target), {kCells, kCells});
  const Warp& warp = comparison.source_from_target;
  cv::Mat1f coarse(kCells, kCells);
  coarse.forEach([&](float& growth, const int* cell) {
    const Point at = target_from_cell(Point(cell[1], cell[0]));
    const double sampled =
        cv::determinant(warp.jacobian(at)) / cv::determinant(comparison.posed.jacobian(at));
    growth = static_cast<float>(-std::log(std::max(sampled, kLeastArea)));
  });
  cv::Mat1f fine;
  cv::resize(coarse, fine, comparison.pictures.target.size(), 0, 0, cv::INTER_LINEAR);
  return fine;
}

double range_of_growth(double most) {
  for (const double factor : {1.1, 1.25, 1.5, 2.0}) {
    if (std::log(factor) >= most) return std::log(factor);
  }
  return std::log(4);
}

}  // namespace

DeformationMap deformation_map(const Comparison& comparison, const Overlays& overlays,
                               std::optional<double> range) {
  using enum ColourScale::Quantity;
  const Pictures& pictures = comparison.pictures;
  const cv::Mat1f values = overlays.growth ? growth_of(comparison) : displacement_of(comparison);
  const double most = 0.8 * cv::norm(values, cv::NORM_INF, pictures.warped_mask);
  const ColourScale scale =
      overlays.growth
          ? ColourScale{growth, range.value_or(range_of_growth(0.75 * most))}
          : ColourScale{displacement, range.value_or(round_number_above(std::max(1.0, most)))};
  return {
      on_dimmed(scale.colours(values), pictures.warped_mask, pictures.source[Stage::deformed].rgb),
      scale};
}

std::vector<std::pair<Point, Point>> deformation_arrows(const Comparison& comparison) {
  constexpr double kArrowsOnObject = 40;
  constexpr double kShortest = 0.015;  // Of the object's longer side.
  const Pictures& pictures = comparison.pictures;
  const cv::Mat1b& object = pictures.warped_mask;
  const cv::Rect box = cv::boundingRect(object);
  const int step = std::max(1, cvRound(std::sqrt(cv::countNonZero(object) / kArrowsOnObject)));
  const double shortest =
      kShortest * std::max(box.width, box.height) * pictures.target_from_grid.mean_scale();
  std::vector<std::pair<Point, Point>> arrows;
  for (int y = box.y + box.height % step / 2 + step / 2; y < box.br().y; y += step) {
    for (int x = box.x + box.width % step / 2 + step / 2; x < box.br().x; x += step) {
      if (object(y, x) == 0) continue;
      const Point to = pictures.target_from_grid(Point(x, y));
      const auto from = comparison.posed.point_in_target(comparison.source_from_target(to));
      if (from && cv::norm(to - *from) >= shortest) arrows.emplace_back(*from, to);
    }
  }
  return arrows;
}

}  // namespace ads
