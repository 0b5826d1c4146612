#include "core/align/refine/halfway.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"

namespace ads {
namespace {

// Each side gets half of the pose's turn and of its stretch; a mirror goes to the target.
BySide<Affine> split_pose(const Affine& source_from_target) {
  const Affine flip = scaling(source_from_target.determinant() < 0 ? -1 : 1, 1);
  cv::Matx21d sizes;
  cv::Matx22d left;
  cv::Matx22d right;
  cv::SVD::compute(source_from_target.linear * flip.linear, sizes, left, right);
  const cv::Matx22d turn = left * right;
  const double degrees = std::atan2(turn(1, 0), turn(0, 0)) * 180 / CV_PI;
  const cv::Matx22d stretch =
      left * scaling(std::sqrt(sizes(0)), std::sqrt(sizes(1))).linear * left.t();
  const Affine source_from_frame = Affine{stretch, {}} * rotation(degrees / 2);
  return {source_from_frame, source_from_target.inverse() * source_from_frame};
}

}  // namespace

std::optional<HalfwayFrame> halfway_frame(const Affine& source_from_target,
                                          const Overlap& overlap) {
  constexpr int kSamples = 96;
  const BySide<Affine> split = split_pose(source_from_target);
  cv::Rect2d box;
  for (const Side side : kSides) {
    const Mask& object = overlap.objects[side];
    if (!object.empty()) box |= transformed_box(split[side].inverse(), object.box());
  }
  for (const Side side : kSides)
    box &= transformed_box(split[side].inverse(), bounds_of(overlap.images[side]));
  if (box.empty()) return std::nullopt;

  const cv::Size size(kSamples, kSamples);
  const Affine split_from_samples = box_from_pixels(box, size);
  cv::Mat1f weights(size, 0);
  cv::Mat1b seen(size, 255);
  for (const Side side : kSides) {
    const Affine image_from_samples = split[side] * split_from_samples;
    const cv::Mat2f points = source_points({image_from_samples}, {}, size);
    seen &= inside(points, overlap.images[side]);
    const Mask& object = overlap.objects[side];
    if (!object.empty()) weights += cv::Mat1f(object.sample(points, image_from_samples.linear));
  }
  weights.setTo(0, ~seen);
  const cv::Rect covered = cv::boundingRect(weights > 100);
  if (std::min(covered.width, covered.height) < 2) return std::nullopt;

  const cv::Moments m = cv::moments(weights);
  const cv::Matx22d& step = split_from_samples.linear;
  const double radius =
      std::sqrt((m.mu20 * step(0, 0) * step(0, 0) + m.mu02 * step(1, 1) * step(1, 1)) / m.m00);
  const Affine split_from_frame = translation(split_from_samples(Point(m.m10, m.m01) / m.m00)) *
                                  scaling(radius / kHalfwayRadius, radius / kHalfwayRadius);
  return HalfwayFrame{by_side([&](Side side) { return split[side] * split_from_frame; }),
                      transformed_box(split_from_frame.inverse() * split_from_samples,
                                      bounds_of(covered.size()) + Point(covered.tl())) &
                          kHalfwayBounds};
}

Point halfway_point(const LatticeField& field, Side side, Point posed) {
  // The strain is below 1, so this contracts.
  Point x = posed;
  for (int round = 0; round < 6; ++round) x = posed - sign_of(side) * field(x);
  return x;
}

std::vector<cv::Point> knot_nodes(const LatticeField& field, const BySide<double>& shares,
                                  const HalfwayFrame& frame, const BySide<Mask>& objects) {
  constexpr int kSparseStep = 4;
  const cv::Mat2d& shifts = field.shifts();
  cv::Mat1b near(shifts.size(), 0);
  for (const Side side : kSides) {
    if (objects[side].empty()) continue;
    const Affine& image_from_frame = frame.image_from_frame[side];
    cv::Mat2f points(shifts.size());
    points.forEach([&](cv::Vec2f& point, const int* at) {
      const cv::Point n(at[1], at[0]);
      point = cv::Point2f(image_from_frame(field.node(n) + shares[side] * Point(shifts(n))));
    });
    // Filtered over more than a cell, so that the nodes on both sides of an outline count.
    near |= objects[side].sample(points, image_from_frame.linear * (1.5 * field.spacing())) > 10;
  }
  const auto sparse = [](int index, int count) {
    return index % kSparseStep == 0 || index == count - 1;
  };
  std::vector<cv::Point> nodes;
  for (int y = 0; y < shifts.rows; ++y) {
    for (int x = 0; x < shifts.cols; ++x) {
      if (near(y, x) != 0 || (sparse(x, shifts.cols) && sparse(y, shifts.rows)))
        nodes.emplace_back(x, y);
    }
  }
  return nodes;
}

Warp warp_of(const LatticeField& field, const HalfwayFrame& frame, const BySide<Mask>& objects) {
  const auto& [source_from_frame, target_from_frame] = frame.image_from_frame;
  std::vector<Point> knots;
  std::vector<Point> moved;
  for (const cv::Point& n : knot_nodes(field, {1, -1}, frame, objects)) {
    const Point shift = field.shifts()(n);
    knots.push_back(target_from_frame(field.node(n) - shift));
    moved.push_back(target_from_frame(field.node(n) + shift));
  }
  return {source_from_frame * target_from_frame.inverse(),
          Spline(SplineBasis(std::move(knots)), std::move(moved))};
}

}  // namespace ads
