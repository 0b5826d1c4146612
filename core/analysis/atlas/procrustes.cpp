#include "core/analysis/atlas/procrustes.h"

#include <algorithm>
#include <numeric>

#include <opencv2/core.hpp>

namespace ads {

Procrustes::Procrustes(std::vector<double> weights) : weights_(std::move(weights)) {
  const double sum = std::accumulate(weights_.begin(), weights_.end(), 0.0);
  for (double& weight : weights_) weight /= sum;
}

Point Procrustes::centroid(const Configuration& points) const {
  return std::inner_product(points.begin(), points.end(), weights_.begin(), Point());
}

double Procrustes::size(const Configuration& points) const {
  const Point centre = centroid(points);
  double squares = 0;
  for (size_t k = 0; k < points.size(); ++k) {
    squares += weights_[k] * (points[k] - centre).dot(points[k] - centre);
  }
  return 2 * std::sqrt(squares);
}

Affine Procrustes::similarity(const Configuration& points, const Configuration& onto,
                              bool mirrored) const {
  const Affine centred = scaling(mirrored ? -1 : 1, 1) * translation(-centroid(points));
  const Point centre = centroid(onto);
  double along = 0;
  double across = 0;
  for (size_t k = 0; k < points.size(); ++k) {
    along += weights_[k] * centred(points[k]).dot(onto[k] - centre);
    across += weights_[k] * centred(points[k]).cross(onto[k] - centre);
  }
  // Both then have one size, so that repeating this shrinks nothing.
  const double scale = size(onto) / size(points);
  return translation(centre) * scaling(scale, scale) *
         rotation(std::atan2(across, along) * 180 / CV_PI) * centred;
}

Configuration Procrustes::superimposed(const Configuration& points, const Configuration& onto,
                                       bool mirrored) const {
  Configuration result(points.size());
  std::ranges::transform(points, result.begin(), similarity(points, onto, mirrored));
  return result;
}

Configuration Procrustes::mean(std::vector<Configuration>& shapes,
                               const Configuration& frame) const {
  // Each round leaves about the square of the shapes' spread.
  constexpr int kRounds = 3;
  Configuration result = frame;
  for (int round = 0; round < kRounds; ++round) {
    Configuration sum(frame.size());
    for (const Configuration& shape : shapes) {
      std::ranges::transform(sum, superimposed(shape, result), sum.begin(), std::plus());
    }
    result = superimposed(sum, frame);
  }
  for (Configuration& shape : shapes) shape = superimposed(shape, result);
  return result;
}

double Procrustes::distance(const Configuration& a, const Configuration& b, double size) const {
  double sum = 0;
  for (size_t k = 0; k < a.size(); ++k) sum += weights_[k] * cv::norm(a[k] - b[k]);
  return sum / size;
}

std::vector<ShapeComponent> principal_components(const Procrustes& procrustes,
                                                 const std::vector<Configuration>& shapes,
                                                 const Configuration& mean, int most) {
  // Below this share of the size, a component is the rounding of copies of one image.
  constexpr double kLeastDeviation = 1e-7;
  const int count = static_cast<int>(shapes.size());
  std::vector<ShapeComponent> result;
  if (count < 2) return result;

  const double size = procrustes.size(mean);
  cv::Mat2d moves(count, static_cast<int>(mean.size()));
  cv::Mat2d weighted(moves.size());
  for (int i = 0; i < count; ++i) {
    for (int k = 0; k < moves.cols; ++k) {
      moves(i, k) = shapes[i][k] - mean[k];
      weighted(i, k) = moves(i, k) * (std::sqrt(procrustes.weights()[k]) / size);
    }
  }
  const cv::Mat rows = weighted.reshape(1);
  const cv::PCA pca(rows, cv::noArray(), cv::PCA::DATA_AS_ROW, std::min(most, count - 1));
  const cv::Mat1d all_scores = pca.project(rows);
  const double squares = cv::norm(rows - cv::repeat(pca.mean, count, 1), cv::NORM_L2SQR);
  for (int c = 0; c < all_scores.cols; ++c) {
    double least = 0;
    double greatest = 0;
    cv::minMaxLoc(pca.eigenvectors.row(c), &least, &greatest);
    const cv::Mat1d scores(all_scores.col(c) * (greatest >= -least ? 1 : -1));
    const double own_squares = scores.dot(scores);
    const double deviation = std::sqrt(own_squares / (count - 1));
    if (pca.eigenvalues.at<double>(c) < kLeastDeviation * kLeastDeviation) break;
    // By regression, which also gives the moves of points that have no weight.
    const cv::Mat slope = scores.t() * moves.reshape(1) * (deviation / own_squares);
    result.push_back({slope.reshape(2), deviation, own_squares / squares});
    result.back().offset = score_on(result.back(), procrustes, shapes[0], mean) - scores(0);
  }
  return result;
}

double score_on(const ShapeComponent& component, const Procrustes& procrustes,
                const Configuration& shape, const Configuration& mean) {
  double along = 0;
  for (size_t k = 0; k < mean.size(); ++k)
    along += procrustes.weights()[k] * (shape[k] - mean[k]).dot(component.moves[k]);
  return along / std::pow(procrustes.size(mean), 2) / component.deviation - component.offset;
}

}  // namespace ads
