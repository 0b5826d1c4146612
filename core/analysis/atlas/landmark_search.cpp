#include "core/analysis/atlas/landmark_search.h"

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

// Lengths are shares of the object's size.

// A small patch pins the point, and a large one keeps it from a neighbour that looks the same.
constexpr std::array kPatchRadii{0.03, 0.07};
constexpr double kLandmarkReach = 0.05;
// A move of this length costs as much as a correlation that is lower by kMoveCost.
constexpr double kUsualMove = 0.02;
constexpr double kMoveCost = 0.1;

int in_pixels(double share, double size) {
  return std::max(3, cvRound(share * size));
}

cv::Mat1f square_about(const cv::Mat1f& picture, Point centre, int radius) {
  cv::Mat1f square;
  cv::getRectSubPix(picture, {2 * radius + 1, 2 * radius + 1}, cv::Point2f(centre), square);
  return square;
}

// Where a parabola through three values peaks, from the middle one.
double peak_offset(double before, double at, double after) {
  const double bend = before - 2 * at + after;
  return bend < 0 ? (before - after) / (2 * bend) : 0;
}

}  // namespace

cv::Mat1f search_picture(const cv::Mat3b& picture, double size) {
  constexpr double kNoise = 0.002;
  constexpr double kShading = 0.03;
  cv::Mat1f grey;
  cv::cvtColor(cv::Mat3f(picture), grey, cv::COLOR_RGB2GRAY);
  cv::Mat1f fine;
  cv::Mat1f coarse;
  cv::GaussianBlur(grey, fine, {}, kNoise * size);
  const int side = 2 * in_pixels(kShading, size) + 1;
  cv::blur(grey, coarse, {side, side});
  return cv::Mat1f(fine - coarse);
}

void LandmarkPatches::add(const cv::Mat1f& picture, Point place) {
  for (size_t i = 0; i < patches_.size(); ++i) {
    cv::Mat1f patch = square_about(picture, place, in_pixels(kPatchRadii.at(i), size_));
    cv::normalize(patch - cv::mean(patch), patch);
    patches_[i] = patches_[i].empty() ? patch : cv::Mat1f(patches_[i] + patch);
  }
}

LandmarkPatches::Found LandmarkPatches::find(const cv::Mat1f& picture, Point expected) const {
  const int reach = in_pixels(kLandmarkReach, size_);
  cv::Mat1f likeness(2 * reach + 1, 2 * reach + 1, 0.0F);
  for (const cv::Mat1f& patch : patches_) {
    cv::Mat1f correlation;
    cv::matchTemplate(square_about(picture, expected, reach + patch.cols / 2), patch, correlation,
                      cv::TM_CCOEFF_NORMED);
    likeness += correlation / static_cast<double>(patches_.size());
  }
  const cv::Point middle(reach, reach);
  const double usual = kUsualMove * size_;
  cv::Mat1f score = likeness.clone();
  for (int y = 0; y < score.rows; ++y) {
    for (int x = 0; x < score.cols; ++x) {
      const cv::Point move = cv::Point(x, y) - middle;
      score(y, x) -= static_cast<float>(kMoveCost * move.ddot(move) / (usual * usual));
    }
  }
  cv::Point best;
  cv::minMaxLoc(score(cv::Rect(1, 1, 2 * reach - 1, 2 * reach - 1)), nullptr, nullptr, nullptr,
                &best);
  best += cv::Point(1, 1);
  const auto near_best = [&](int x, int y) { return score(best + cv::Point(x, y)); };
  const Point move =
      Point(best - middle) + Point(peak_offset(near_best(-1, 0), near_best(0, 0), near_best(1, 0)),
                                   peak_offset(near_best(0, -1), near_best(0, 0), near_best(0, 1)));
  return {expected + move, std::clamp<double>(score(best), 0, 1)};
}

}  // namespace ads
