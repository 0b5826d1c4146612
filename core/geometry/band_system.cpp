#include "core/geometry/band_system.h"

#include <algorithm>

// LAPACK's solver for symmetric positive definite band matrices.
extern "C" void dpbsv_(const char* triangle, const int* size, const int* bands, const int* columns,
                       double* matrix, const int* matrix_stride, double* right,
                       const int* right_stride, int* failure, size_t triangle_length);

namespace ads {

BandSystem::BandSystem(cv::Size nodes)
    : nodes_(nodes),
      stride_(nodes.width <= nodes.height ? cv::Point(2, 2 * nodes.width)
                                          : cv::Point(2 * nodes.height, 2)),
      bands_(2 * std::max(stride_.x, stride_.y) + 1),
      lower_(2 * nodes.area(), bands_ + 1, 0.0),
      right_(1, 2 * nodes.area(), 0.0) {}

void BandSystem::add_linear(const std::array<Slope, 4>& slopes, double precision, double goal) {
  for (const auto& [node, slope] : slopes) {
    add_right(node, precision * goal * slope);
    for (const auto& [partner, partners_slope] : slopes)
      add_block(node, partner, precision * cv::Vec2d(slope) * cv::Vec2d(partners_slope).t());
  }
}

void BandSystem::add(const LatticeField& field, const std::vector<Constraint>& constraints,
                     double weight) {
  for (const auto& [at, shift, precision] : constraints)
    add(field.cell_at(at).shares(), weight * precision, shift);
}

void BandSystem::damp(const cv::Mat2d& shifts, double precision) {
  for (int y = 0; y < nodes_.height; ++y) {
    for (int x = 0; x < nodes_.width; ++x)
      add({{{x, y}, 1}}, precision * cv::Matx22d::eye(), shifts(y, x));
  }
}

std::optional<cv::Mat2d> BandSystem::solved() {
  int failure = 0;
  dpbsv_("L", &lower_.rows, &bands_, &right_.rows, lower_[0], &lower_.cols, right_[0], &right_.cols,
         &failure, 1);
  if (failure != 0 || !cv::checkRange(right_)) return std::nullopt;
  cv::Mat2d shifts(nodes_);
  for (int y = 0; y < shifts.rows; ++y) {
    for (int x = 0; x < shifts.cols; ++x) {
      const int row = cv::Point(x, y).dot(stride_);
      shifts(y, x) = {right_(row), right_(row + 1)};
    }
  }
  return shifts;
}

}  // namespace ads
