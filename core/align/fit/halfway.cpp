#include "core/align/fit/halfway.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"

namespace ads {
namespace {

// A speck far from the object must not make the frame large.
const cv::Rect2d kHalfwayBounds(-4 * kHalfwayRadius, -4 * kHalfwayRadius, 8 * kHalfwayRadius,
                                8 * kHalfwayRadius);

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

// 255 at the nodes on either object, and on both sides of its outline.
cv::Mat1b objects_at_nodes(const LatticeField& field, const HalfwayFrame& frame,
                           const BySide<Mask>& objects) {
  const cv::Mat2d& shifts = field.shifts();
  cv::Mat1b cover(shifts.size(), 0);
  for (const Side side : kSides) {
    if (objects[side].empty()) continue;
    const Affine& image_from_frame = frame.image_from_frame[side];
    cv::Mat2f points(shifts.size());
    for (cv::Point n; n.y < shifts.rows; ++n.y) {
      for (n.x = 0; n.x < shifts.cols; ++n.x)
        points(n) = cv::Point2f(image_from_frame(field.node(n) + sign_of(side) * Point(shifts(n))));
    }
    cover = cv::max(
        cover, objects[side].sample(points, image_from_frame.linear * (1.5 * field.spacing())));
  }
  return cv::Mat1b(cover > 10);
}

Warp spline_through(const LatticeField& field, const HalfwayFrame& frame,
                    const BySide<Mask>& objects) {
  constexpr int kSparseStep = 4;
  const auto sparse = [](int index, int count) {
    return index % kSparseStep == 0 || index == count - 1;
  };
  const cv::Mat1b near = objects_at_nodes(field, frame, objects);
  const auto& [source_from_frame, target_from_frame] = frame.image_from_frame;
  std::vector<Point> knots;
  std::vector<Point> moved;
  for (cv::Point n; n.y < near.rows; ++n.y) {
    for (n.x = 0; n.x < near.cols; ++n.x) {
      if (near(n) == 0 && !(sparse(n.x, near.cols) && sparse(n.y, near.rows))) continue;
      const Point shift = field.shifts()(n);
      knots.push_back(target_from_frame(field.node(n) - shift));
      moved.push_back(target_from_frame(field.node(n) + shift));
    }
  }
  return {source_from_frame * target_from_frame.inverse(),
          Spline(SplineBasis(std::move(knots)), std::move(moved))};
}

// The nodes of each cell in which the spline folds, or nearly. It overshoots only where the field
// is strained.
cv::Mat1b folded_nodes(const Warp& warp, const LatticeField& field, const HalfwayFrame& frame) {
  constexpr double kSafeStrain = 0.4;
  constexpr double kLeastArea = 0.02;
  const cv::Mat2d& shifts = field.shifts();
  cv::Mat1b folded(shifts.size(), 0);
  for (cv::Point n; n.y + 1 < shifts.rows; ++n.y) {
    for (n.x = 0; n.x + 1 < shifts.cols; ++n.x) {
      const double strain = std::max(cv::norm(shifts(n.y, n.x + 1) - shifts(n)),
                                     cv::norm(shifts(n.y + 1, n.x) - shifts(n)));
      if (strain < kSafeStrain * field.spacing()) continue;
      std::vector<Point> points =
          lattice({field.node(n), cv::Size2d(field.spacing(), field.spacing())}, {4, 4});
      for (Point& p : points) p = frame.image_from_frame.target(p - field(p));
      if (least_area_ratio(warp, points) < kLeastArea) folded({n, cv::Size(2, 2)}) = 255;
    }
  }
  return folded;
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
  // Shortened steps converge where a cell is stretched too.
  Point x = posed;
  for (int round = 0; round < 20; ++round) {
    const Point miss = x + sign_of(side) * field(x) - posed;
    x -= round == 0 ? miss : 0.75 * miss;
    if (miss.dot(miss) < 1e-3) break;
  }
  return x;
}

Warp warp_of(LatticeField field, const HalfwayFrame& frame, const BySide<Mask>& objects) {
  constexpr int kMostTries = 12;
  for (int tries = 0;; ++tries) {
    Warp warp = spline_through(field, frame, objects);
    cv::Mat1b folded = folded_nodes(warp, field, frame);
    if (tries == kMostTries || cv::countNonZero(folded) == 0) return warp;
    cv::dilate(folded, folded, {}, {-1, -1}, tries / 2);
    cv::Mat2d smooth;
    cv::GaussianBlur(field.shifts(), smooth, {3, 3}, 0, 0, cv::BORDER_REPLICATE);
    field.shifts().copyTo(smooth, ~folded);
    field = field.with_shifts(smooth);
  }
}

}  // namespace ads
