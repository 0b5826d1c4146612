#include "core/geometry/band_system.h"

#include <algorithm>

// LAPACK's solver for symmetric positive definite band matrices.
extern "C" void dpbsv_(const char* triangle, const int* size, const int* bands, const int* columns,
                       double* matrix, const int* matrix_stride, double* right,
                       const int* right_stride, int* failure, size_t triangle_length);

namespace ads {

BandSystem::BandSystem(cv::Size nodes, int sums)
    : nodes_(nodes),
      stride_(nodes.width <= nodes.height ? cv::Point(2, 2 * nodes.width)
                                          : cv::Point(2 * nodes.height, 2)),
      bands_(2 * std::max(stride_.x, stride_.y) + 1),
      lower_(2 * nodes.area(), bands_ + 1, 0.0),
      right_(1 + sums, 2 * nodes.area(), 0.0) {}

void BandSystem::add_linear(const std::array<Slope, 4>& slopes, double precision, double goal) {
  for (const auto& [node, slope] : slopes) {
    add_right(0, node, precision * goal * slope);
    for (const auto& [partner, partners_slope] : slopes)
      add_block(node, partner, precision * cv::Vec2d(slope) * cv::Vec2d(partners_slope).t());
  }
}

void BandSystem::add_plate(double precision) {
  const cv::Matx22d plate = precision * cv::Matx22d::eye();
  for (int y = 0; y < nodes_.height; ++y) {
    for (int x = 0; x < nodes_.width; ++x) {
      const cv::Point n(x, y);
      if (x + 2 < nodes_.width) add({{n, 1}, {n + kAcross, -2}, {n + 2 * kAcross, 1}}, plate);
      if (y + 2 < nodes_.height) add({{n, 1}, {n + kDown, -2}, {n + 2 * kDown, 1}}, plate);
      if (x + 1 < nodes_.width && y + 1 < nodes_.height)
        add({{n, 1}, {n + kAcross, -1}, {n + kDown, -1}, {n + kAcross + kDown, 1}}, 2 * plate);
    }
  }
}

void BandSystem::solve_into(cv::Mat2d& shifts, const std::vector<SumConstraint>& sums) {
  cv::Mat1d solved = right_.clone();
  int failure = 0;
  dpbsv_("L", &lower_.rows, &bands_, &solved.rows, lower_[0], &lower_.cols, solved[0], &solved.cols,
         &failure, 1);
  if (failure != 0 || !cv::checkRange(solved)) return;
  if (!sums.empty()) {
    // A sum would fill the band, so they enter by the Woodbury formula.
    const cv::Range own(1, solved.rows);
    cv::Mat1d misses(solved.row(0) * right_.rowRange(own).t());
    cv::Mat1d yields(solved.rowRange(own) * right_.rowRange(own).t());
    for (int i = 0; i < std::ssize(sums); ++i) {
      misses(i) -= sums[i].goal;
      yields(i, i) += 1 / sums[i].precision;
    }
    const cv::Mat1d forces(yields.inv());
    for (int i = 0; i < std::ssize(sums); ++i) {
      // The slack comes off the miss that the other sums would leave.
      const double left = misses.dot(forces.row(i)) / forces(i, i);
      misses(i) -= std::clamp(left, -sums[i].slack, sums[i].slack);
    }
    solved.row(0) -= misses * forces * solved.rowRange(own);
  }
  shifts = cv::Mat2d(nodes_);
  for (int y = 0; y < shifts.rows; ++y) {
    for (int x = 0; x < shifts.cols; ++x) {
      const int row = cv::Point(x, y).dot(stride_);
      shifts(y, x) = {solved(0, row), solved(0, row + 1)};
    }
  }
}

}  // namespace ads
