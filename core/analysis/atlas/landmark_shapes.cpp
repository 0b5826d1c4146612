#include "core/analysis/atlas/landmark_shapes.h"

#include "core/analysis/atlas/landmark_scheme.h"

namespace ads {
namespace {

// How the lattice moves with the landmarks: a smoothing thin-plate spline, which allows for points
// that coincide, as a curve's end and a landmark may, or that all lie on a line.
Configuration moves_between(const Configuration& from, const Configuration& moves,
                            const Configuration& lattice) {
  constexpr double kSmoothing = 1e-4;
  const double size = spread_of(from);
  const auto count = static_cast<int>(from.size());
  const auto terms_at = [&](Point p) {
    cv::Mat1d row(1, count + 3);
    for (int k = 0; k < count; ++k) {
      const double squared = (p - from[k]).dot(p - from[k]) / (size * size);
      row(k) = squared > 0 ? squared * std::log(squared) : 0;
    }
    row(count) = 1;
    row(count + 1) = (p.x - from[0].x) / size;
    row(count + 2) = (p.y - from[0].y) / size;
    return row;
  };
  cv::Mat1d system(count + 3, count + 3, 0.0);
  for (int k = 0; k < count; ++k) {
    terms_at(from[k]).copyTo(system.row(k));
    cv::Mat1d(terms_at(from[k]).t()).copyTo(system.col(k));
  }
  system.diag().rowRange(0, count) += kSmoothing;
  system.diag().rowRange(count, count + 3) -= 1e-6;
  cv::Mat1d goal(count + 3, 2, 0.0);
  cv::Mat(moves).reshape(1).copyTo(goal.rowRange(0, count));
  cv::Mat1d weights;
  cv::solve(system, goal, weights);
  Configuration result;
  for (const Point& p : lattice) {
    const cv::Mat1d move(terms_at(p) * weights);
    result.emplace_back(move(0), move(1));
  }
  return result;
}

}  // namespace

LandmarkShapes landmark_shapes(const ShapeCollection& collection,
                               const PropagatedLandmarks& landmarks) {
  const std::vector<size_t> reliable = collection.members();
  LandmarkShapes result;
  Configuration frame;
  for (size_t k = 0; k < landmarks.on_mean.size(); ++k) {
    const auto placed = std::ranges::count_if(
        reliable, [&](size_t i) { return !landmarks.by_specimen[i][k].missing(); });
    if (2 * placed < std::ssize(reliable) || std::isnan(landmarks.on_mean[k].x)) continue;
    result.landmarks.push_back(k);
    frame.push_back(landmarks.on_mean[k]);
  }
  if (frame.size() < 3 || spread_of(frame) == 0) return {};

  const Procrustes procrustes(std::vector<double>(frame.size(), 1));
  std::vector<Configuration> shapes;
  for (const size_t i : reliable) {
    Configuration points;
    for (const size_t k : result.landmarks) points.push_back(landmarks.by_specimen[i][k].place);
    const double size = procrustes.size(points);
    if (!std::isnormal(size)) continue;
    result.members.push_back({i, size / 2 * std::sqrt(points.size())});
    shapes.push_back(procrustes.superimposed(points, frame, collection.specimens[i].fit.mirrored));
  }
  if (shapes.empty()) return {};
  result.mean = procrustes.mean(shapes, frame);
  result.components = principal_components(procrustes, shapes, result.mean, kMostComponents);
  for (size_t m = 0; m < shapes.size(); ++m) {
    for (const ShapeComponent& component : result.components)
      result.members[m].scores.push_back(score_on(component, procrustes, shapes[m], result.mean));
    result.members[m].shape = std::move(shapes[m]);
  }
  return result;
}

ShapeCollection in_landmark_space(ShapeCollection collection, const LandmarkShapes& shapes) {
  collection.components = shapes.components;
  for (ShapeComponent& component : collection.components)
    component.moves = moves_between(shapes.mean, component.moves, collection.mean_shape);
  for (Specimen& specimen : collection.specimens) specimen.scores.clear();
  for (const LandmarkShapes::Member& member : shapes.members)
    collection.specimens[member.specimen].scores = member.scores;
  collection.of_landmarks = true;
  return collection;
}

}  // namespace ads
