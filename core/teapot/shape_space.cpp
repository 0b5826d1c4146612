#include "core/teapot/shape_space.h"

#include <cmath>

namespace ads {
namespace {

constexpr int kFamily = 60;
// Four standard deviations then stay within the range in which a teapot looks right.
constexpr double kSpread = 0.33;

cv::Mat1d vertex_rows(const Mesh& mesh) {
  return cv::Mat(mesh.vertices).reshape(1);
}

// The square root of the area around each vertex, so that finely meshed parts do not count more.
cv::Mat1d root_areas(const Mesh& mesh) {
  cv::Mat1d areas(static_cast<int>(mesh.vertices.size()), 1, 1e-9);
  for (const cv::Vec3i& t : mesh.triangles) {
    const cv::Vec3f corner = mesh.vertices[t[0]];
    const double area =
        cv::norm((mesh.vertices[t[1]] - corner).cross(mesh.vertices[t[2]] - corner));
    for (const int vertex : t.val) areas(vertex) += area;
  }
  cv::sqrt(areas, areas);
  return areas;
}

cv::Mat1d fitted_to(const cv::Mat1d& goal, const cv::Mat1d& vertices, const cv::Mat1d& weights) {
  cv::Mat1d homogeneous;
  cv::hconcat(vertices, cv::Mat1d::ones(vertices.rows, 1), homogeneous);
  cv::Mat1d affine;
  cv::solve(homogeneous.mul(cv::repeat(weights, 1, 4)), goal.mul(cv::repeat(weights, 1, 3)), affine,
            cv::DECOMP_NORMAL | cv::DECOMP_CHOLESKY);
  return cv::Mat1d(homogeneous * affine);
}

}  // namespace

ShapeSpace::ShapeSpace() : mean_(teapot_mesh({})) {
  const cv::Mat1d mean = vertex_rows(mean_);
  const cv::Mat1d weights = root_areas(mean_);
  cv::RNG random(1);
  const auto amount = [&] { return random.gaussian(kSpread); };
  cv::Mat1d moves;
  for (int i = 0; i < kFamily; ++i) {
    const Mesh member = teapot_mesh({amount(), amount(), amount(), amount(), amount(), amount(),
                                     amount(), amount(), amount(), amount(), amount(), amount()});
    moves.push_back(cv::Mat(fitted_to(mean, vertex_rows(member), weights) - mean).reshape(1, 1));
  }
  cv::Mat1d centre;
  cv::reduce(moves, centre, 0, cv::REDUCE_AVG);
  moves -= cv::repeat(centre, kFamily, 1);
  cv::Mat(mean + centre.reshape(1, mean.rows)).reshape(3).convertTo(mean_.vertices, CV_32F);

  // With far fewer teapots than vertices, the components are mixes of the teapots' own moves.
  const cv::Mat1d weighted(
      moves.mul(cv::repeat(cv::repeat(weights, 1, 3).reshape(1, 1), kFamily, 1)));
  cv::Mat1d variances;
  cv::Mat1d mixes;
  cv::eigen(weighted * weighted.t(), variances, mixes);
  for (int i = 0; i < kComponents; ++i) {
    // An eigenvector's sign is arbitrary, and a seed must give the same teapots everywhere.
    components_.push_back(
        cv::Mat(mixes.row(i) * moves * std::copysign(1 / std::sqrt(kFamily), mixes(i, 0))));
  }
}

Mesh ShapeSpace::mesh(int component, double deviations) const {
  Mesh result = mean_;
  const auto* moves = components_.ptr<cv::Vec3d>(component - 1);
  for (size_t i = 0; i < result.vertices.size(); ++i) result.vertices[i] += moves[i] * deviations;
  return result;
}

}  // namespace ads
