#include "core/measure/viewpoint/surface_matches.h"

#include <array>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/regions.h"

namespace ads {
namespace {

// A patch is three cells square, so that neighbouring patches share their products.
constexpr int kCellSide = 5;
constexpr int kPatchSide = 3 * kCellSide;
constexpr int kShifts = 20;  // Along each axis.
constexpr int kSearchReach = kShifts / 2;
constexpr int kGrainBorder = kSearchReach + 2 * kCellSide;

using ShiftScores = std::array<std::array<float, kShifts>, kShifts>;

// Fine detail at an even contrast, with a border. It is 0 off the object, since the outlines of any
// two objects of a kind would match.
cv::Mat1f grain_of(const cv::Mat3b& rgb, const cv::Mat1b& object, double noise) {
  cv::Mat1b grey;
  cv::cvtColor(rgb, grey, cv::COLOR_RGB2GRAY);
  cv::Mat1f inside;
  eroded(object, 2).convertTo(inside, CV_32F, 1.0 / 255);
  const auto mean_of = [&](const cv::Mat1f& values, double sigma) {
    cv::Mat1f sum;
    cv::Mat1f weight;
    cv::GaussianBlur(values.mul(inside), sum, {}, sigma);
    cv::GaussianBlur(inside, weight, {}, sigma);
    return cv::Mat1f(sum / (weight + 1e-4));
  };
  const cv::Mat1f detail(mean_of(grey, 0.7) - mean_of(grey, 2));
  cv::Mat1f contrast;
  cv::sqrt(mean_of(cv::Mat1f(detail.mul(detail)), 2) + noise * noise, contrast);
  cv::Mat1f grain;
  cv::copyMakeBorder(cv::Mat(detail / contrast).mul(inside), grain, kGrainBorder, kGrainBorder,
                     kGrainBorder, kGrainBorder, cv::BORDER_CONSTANT);
  return grain;
}

ShiftScores cell_products(const BySide<cv::Mat1f>& grain, cv::Point corner) {
  ShiftScores products{};
  for (int dy = 0; dy < kShifts; ++dy) {
    std::array<float, kShifts> sums{};
    for (int y = corner.y; y < corner.y + kCellSide; ++y) {
      for (int x = corner.x; x < corner.x + kCellSide; ++x) {
        const float value = grain.target(y, x);
        const float* shifted = &grain.source(y + dy - kSearchReach, x - kSearchReach);
#pragma GCC unroll 20
        for (int dx = 0; dx < kShifts; ++dx) sums[dx] += value * shifted[dx];
      }
    }
    products[dy] = sums;
  }
  return products;
}

// To a fraction of a pixel; none unless it is high and alone.
std::optional<Point> clear_peak(const ShiftScores& scores, const SurfaceMatchOptions& options) {
  cv::Point at;
  for (int y = 0; y < kShifts; ++y) {
    for (int x = 0; x < kShifts; ++x) {
      if (scores[y][x] > scores[at.y][at.x]) at = {x, y};
    }
  }
  const float peak = scores[at.y][at.x];
  if (peak < options.least_correlation || !at.inside({1, 1, kShifts - 2, kShifts - 2}))
    return std::nullopt;
  for (int y = 0; y < kShifts; ++y) {
    for (int x = 0; x < kShifts; ++x) {
      const bool apart = std::max(std::abs(x - at.x), std::abs(y - at.y)) > 2;
      if (apart && scores[y][x] > peak - options.least_lead) return std::nullopt;
    }
  }
  const auto vertex = [peak](float before, float after) {
    return (after - before) / (2 * (2 * peak - before - after) + 1e-6);
  };
  return Point(at.x - kSearchReach + vertex(scores[at.y][at.x - 1], scores[at.y][at.x + 1]),
               at.y - kSearchReach + vertex(scores[at.y - 1][at.x], scores[at.y + 1][at.x]));
}

// The shift of the patch around each cell that is `wanted`, or NaN.
cv::Mat2d patch_shifts(const BySide<cv::Mat1f>& grain, const cv::Mat1b& wanted,
                       const SurfaceMatchOptions& options) {
  constexpr float kFaintEnergy = 0.02F * kPatchSide * kPatchSide;
  const auto norms = by_side([&](Side side) {
    cv::Mat1f energy;
    cv::sqrBoxFilter(grain[side], energy, CV_32F, {kPatchSide, kPatchSide}, {-1, -1}, false);
    cv::sqrt(cv::max(energy, 0) + kFaintEnergy, energy);
    return cv::Mat1f(1 / energy);
  });
  const auto corner_of = [](int x, int y) {
    return cv::Point(x, y) * kCellSide + cv::Point(kGrainBorder, kGrainBorder);
  };
  const cv::Mat1b needed = dilated_by_square(wanted, 1);
  std::vector<ShiftScores> products(wanted.total());
  in_parallel(wanted.rows, [&](int y) {
    for (int x = 0; x < wanted.cols; ++x) {
      if (needed(y, x) != 0) products[y * wanted.cols + x] = cell_products(grain, corner_of(x, y));
    }
  });
  cv::Mat2d shifts(wanted.size(), cv::Vec2d::all(NAN));
  in_parallel(wanted.size().area(), [&](int i) {
    if (wanted(i) == 0) return;
    const cv::Point middle =
        corner_of(i % wanted.cols, i / wanted.cols) + cv::Point(kCellSide / 2, kCellSide / 2);
    ShiftScores scores{};
    for (int y = 0; y < kShifts; ++y) {
      std::array<float, kShifts> row{};
      for (int cell = 0; cell < 9; ++cell) {
        const auto& own = products[i + (cell / 3 - 1) * wanted.cols + cell % 3 - 1][y];
        for (int x = 0; x < kShifts; ++x) row[x] += own[x];
      }
      const float* norm = &norms.source(middle + cv::Point(-kSearchReach, y - kSearchReach));
      for (int x = 0; x < kShifts; ++x) scores[y][x] = row[x] * norm[x] * norms.target(middle);
    }
    if (const std::optional<Point> peak = clear_peak(scores, options)) shifts(i) = *peak;
  });
  return shifts;
}

int agreeing_neighbours(const cv::Mat2d& shifts, cv::Point cell, double tolerance) {
  int count = 0;
  for (int i = 0; i < 9; ++i) {
    const cv::Point near = cell + 2 * cv::Point(i % 3 - 1, i / 3 - 1);
    if (near == cell || !near.inside({{}, shifts.size()})) continue;
    if (cv::norm(shifts(near) - shifts(cell)) < tolerance) ++count;
  }
  return count;
}

}  // namespace

SurfaceMatches match_surface(const JoinedView& view, const SurfaceMatchOptions& options) {
  const cv::Mat1b object = view.shared_object();
  const auto middle_of = [](int x, int y) {
    return cv::Point(x * kCellSide + kCellSide / 2, y * kCellSide + kCellSide / 2);
  };
  const cv::Mat1b inner = eroded(object, 3);
  cv::Mat1b wanted(view.grid() / kCellSide, 0);
  for (int y = 1; y + 1 < wanted.rows; ++y) {
    for (int x = 1; x + 1 < wanted.cols; ++x) wanted(y, x) = inner(middle_of(x, y));
  }
  if (wanted.empty() || cv::countNonZero(wanted) == 0) return {};

  BySide<cv::Mat1f> grain;
  in_parallel(2, [&](int i) {
    const Side side = kSides[i];
    grain[side] =
        grain_of(view.pictures[side], cv::Mat1b(view.objects[side] & view.seen), options.noise);
  });
  const cv::Mat2d shifts = patch_shifts(grain, wanted, options);
  SurfaceMatches result;
  for (int y = 0; y < shifts.rows; ++y) {
    for (int x = 0; x < shifts.cols; ++x) {
      if (agreeing_neighbours(shifts, {x, y}, options.agreement) < options.least_neighbours)
        continue;
      const Point at = middle_of(x, y);
      result.matches.push_back({at, at + Point(shifts(y, x))});
    }
  }
  result.share = static_cast<double>(result.matches.size()) / cv::countNonZero(wanted);
  return result;
}

}  // namespace ads
