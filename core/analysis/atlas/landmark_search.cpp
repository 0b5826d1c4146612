#include "core/analysis/atlas/landmark_search.h"

#include <span>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

constexpr double kSearchResolution = 200;  // The object's size in the search's pixels.

// Lengths are shares of the object's size.

// A small patch pins the point, and a large one keeps it from a neighbour that looks the same.
constexpr std::array kPatchRadii{0.045, 0.11};
constexpr double kLandmarkReach = 0.06;
constexpr double kUsualMove = 0.025;  // The standard deviation before the picture is looked at.
constexpr double kFinestMove = 0.0015;
constexpr double kLogOddsOfCorrelation = 14;
// Moves are alike over this distance, but for this share of their variance.
constexpr double kMovesAlike = 0.25;
constexpr double kOwnShare = 0.25;

int in_pixels(double share) {
  return cvRound(share * kSearchResolution);
}

cv::Mat3f square_about(const EdgePicture& picture, Point centre, int radius) {
  const Point corner = picture.edges_from_rgb(centre) - Point(radius, radius);
  cv::Mat3f square;
  cv::warpAffine(picture.edges, square, cv::Matx23d(1, 0, corner.x, 0, 1, corner.y),
                 {2 * radius + 1, 2 * radius + 1}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                 cv::BORDER_REPLICATE);
  return square;
}

// What the picture alone adds to the precision of a move, and the pull that goes with that.
std::pair<cv::Matx22d, Point> likelihood_of(const LandmarkEvidence& evidence) {
  constexpr double kPrior = kUsualMove * kUsualMove;
  cv::Vec2d variances;
  cv::Matx22d axes;
  cv::eigen(evidence.covariance, variances, axes);
  // Two rival places may leave it less sure than before, which is as good as no evidence.
  const cv::Vec2d precisions(1 / std::min(variances[0], kPrior),
                             1 / std::min(variances[1], kPrior));
  const cv::Matx22d precision = axes.t() * cv::Matx22d::diag(precisions) * axes;
  return {precision - cv::Matx22d::eye() * (1 / kPrior), precision * evidence.move};
}

void refine_block(std::span<Point> places, std::span<const LandmarkEvidence> evidence,
                  double size) {
  const auto count = static_cast<int>(places.size());
  cv::Mat1d prior(2 * count, 2 * count, 0.0);
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < count; ++j) {
      const Point apart = (places[i] - places[j]) / (kMovesAlike * size);
      const double shared = i == j ? 1 : (1 - kOwnShare) * std::exp(-apart.dot(apart) / 2);
      prior(2 * i, 2 * j) = prior(2 * i + 1, 2 * j + 1) = kUsualMove * kUsualMove * shared;
    }
  }
  // The moves are K (I + ΛK)⁻¹ h, for the prior's covariance K.
  cv::Mat1d system = cv::Mat1d::eye(prior.size());
  cv::Mat1d pulls(2 * count, 1);
  for (int i = 0; i < count; ++i) {
    const auto [precision, pull] = likelihood_of(evidence[i]);
    system.rowRange(2 * i, 2 * i + 2) += cv::Mat1d(precision) * prior.rowRange(2 * i, 2 * i + 2);
    pulls(2 * i) = pull.x;
    pulls(2 * i + 1) = pull.y;
  }
  cv::Mat1d weights;
  if (!cv::solve(system, pulls, weights)) return;
  const cv::Mat1d moves(prior * weights);
  for (int i = 0; i < count; ++i) places[i] += Point(moves(2 * i), moves(2 * i + 1)) * size;
}

}  // namespace

EdgePicture search_picture(const cv::Mat3b& picture, double size) {
  return {picture, size, kSearchResolution};
}

LandmarkEvidence LandmarkEvidence::known(Point move) {
  return {move, cv::Matx22d::eye() * (kFinestMove * kFinestMove), 1};
}

double LandmarkEvidence::uncertainty() const {
  cv::Vec2d variances;
  cv::eigen(covariance, variances);
  return std::sqrt(variances[0]) / kUsualMove;
}

void LandmarkPatches::add(const EdgePicture& picture, Point place) {
  for (size_t i = 0; i < patches_.size(); ++i) {
    cv::Mat3f patch = square_about(picture, place, in_pixels(kPatchRadii.at(i)));
    patch -= cv::mean(patch);
    patch /= cv::norm(patch) + 1e-3;
    patches_[i] = patches_[i].empty() ? patch : cv::Mat3f(patches_[i] + patch);
  }
}

LandmarkEvidence LandmarkPatches::find(const EdgePicture& picture, Point expected) const {
  // Correlation is blind to contrast, so it would match the rounding of a blank patch too.
  constexpr double kLeastContrast = 0.01;
  const int reach = in_pixels(kLandmarkReach);
  cv::Mat1f likeness(2 * reach + 1, 2 * reach + 1, 0.0F);
  for (const cv::Mat3f& patch : patches_) {
    if (patch.empty() || cv::norm(patch) < kLeastContrast) continue;
    cv::Mat1f correlation;
    cv::matchTemplate(square_about(picture, expected, reach + patch.cols / 2), patch, correlation,
                      cv::TM_CCOEFF_NORMED);
    likeness += correlation / static_cast<double>(patches_.size());
  }
  LandmarkEvidence evidence;
  cv::minMaxLoc(likeness, nullptr, &evidence.correlation);
  double total = 0;
  for (int y = 0; y < likeness.rows; ++y) {
    for (int x = 0; x < likeness.cols; ++x) {
      const cv::Vec2d move = cv::Vec2d(x - reach, y - reach) / kSearchResolution;
      const double chance = std::exp(kLogOddsOfCorrelation * likeness(y, x) -
                                     move.dot(move) / (2 * kUsualMove * kUsualMove));
      total += chance;
      evidence.move += Point(chance * move);
      evidence.covariance += chance * move * move.t();
    }
  }
  evidence.move /= total;
  const cv::Vec2d mean = evidence.move;
  evidence.covariance =
      evidence.covariance * (1 / total) - mean * mean.t() + LandmarkEvidence::known({}).covariance;
  return evidence;
}

std::vector<Point> refined_together(std::vector<Point> expected,
                                    const std::vector<LandmarkEvidence>& evidence, double size) {
  // The work grows with the cube of this. More points are those of curves, which come in order.
  constexpr size_t kBlock = 200;
  for (size_t first = 0; first < expected.size(); first += kBlock) {
    const size_t count = std::min(kBlock, expected.size() - first);
    refine_block(std::span(expected).subspan(first, count),
                 std::span(evidence).subspan(first, count), size);
  }
  return expected;
}

}  // namespace ads
